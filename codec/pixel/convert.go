package pixel

import (
	"context"
	"fmt"
	"image"
	"slices"

	"texsmith/codec/internal/resample"
	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

// Convert returns every plane of a texture in an uncompressed integer format.
// It returns s itself where that already has the format.
func Convert(s *surface.Surface, format surface.Format, look Look) (*surface.Surface, error) {
	codec, ok := plainCodecs[format]
	if !ok {
		return nil, fmt.Errorf("%s is not a plain integer format", format)
	}
	if s.Format == format {
		return s, nil
	}
	rgba, err := toRGBA(context.Background(), s, look)
	if err != nil || format == surface.RGBA {
		return rgba, err
	}
	converted, err := surface.New(s.As(format))
	if err == nil {
		codec.pack(converted.Data, rgba.Data)
	}
	return converted, err
}

// toRGBA decodes every plane. An RGBA surface is returned as it is, so the result is read-only.
func toRGBA(ctx context.Context, s *surface.Surface, look Look) (*surface.Surface, error) {
	if s.Format == surface.RGBA {
		return s, nil
	}
	rgba, err := surface.New(s.As(surface.RGBA))
	if err != nil {
		return nil, err
	}
	for p := range s.Planes() {
		if err := decodeInto(ctx, resample.ImageOf(rgba, p), s, p, look); err != nil {
			return nil, err
		}
	}
	return rgba, nil
}

// mapPixels returns every plane in new RGBA pixels, which change has been through, band by band and on all cores.
// at is where a band starts in the result's Data.
func mapPixels(ctx context.Context, s *surface.Surface, look Look, change func(at int, rgba []byte)) (*surface.Surface, error) {
	decode, err := bandDecoder(s, look)
	if err != nil {
		return nil, err
	}
	mapped, err := surface.New(s.As(surface.RGBA))
	if err != nil {
		return nil, err
	}
	start := 0
	for p := range s.Planes() {
		width, height, _ := s.Level(p.Mip)
		data := s.PlaneData(p)
		err := parallel.Bands(ctx, width, height, func(top, bottom int) error {
			at := start + 4*width*top
			band := &image.NRGBA{Pix: mapped.Data[at:][:4*width*(bottom-top)], Stride: 4 * width, Rect: image.Rect(0, 0, width, bottom-top)}
			err := decode(band, data[s.Format.PlaneBytes(width, top):s.Format.PlaneBytes(width, bottom)])
			change(at, band.Pix)
			return err
		})
		if err != nil {
			return nil, err
		}
		start += 4 * width * height
	}
	return mapped, nil
}

// levelOf returns one mip of a flat texture or a volume as a texture of its own, sharing the bytes.
func levelOf(s *surface.Surface, mip int) *surface.Surface {
	level := s.Chain(0, mip)
	level.Mips = 1
	level.Data = level.LevelData(0, 0)
	return level
}

func newImage(width, height int) *image.NRGBA { return image.NewNRGBA(image.Rect(0, 0, width, height)) }

// Unpremultiply gives straight alpha to RGBA pixels that a file stored premultiplied.
// Under alpha 0 it keeps whatever colour is there.
func Unpremultiply(rgba []byte) {
	for p := range slices.Chunk(rgba, 4) {
		for c, alpha := 0, int(p[3]); c < 3 && alpha > 0; c++ {
			p[c] = byte(min(int(p[c])*255/alpha, 255))
		}
	}
}
