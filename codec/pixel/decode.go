// Package pixel turns surfaces into images and back: decoding, and an import's way
// from the artist's files through its shape and mips to the encoded bytes.
//
// Images are straight alpha throughout, so colour under alpha 0 is never lost.
package pixel

import (
	"context"
	"fmt"
	"image"
	"math"

	"texsmith/codec/bcn"
	"texsmith/codec/cubemap"
	"texsmith/codec/internal/layout"
	"texsmith/codec/internal/resample"
	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

// Look holds the choices needed to display a surface.
type Look struct {
	Palette  int     // which of an indexed surface's palettes
	Exposure float64 // in stops, for float formats, whose values are then clipped to 0..1
}

// Decode returns one plane as an image that the caller owns.
func Decode(s *surface.Surface, p surface.Plane, look Look) (*image.NRGBA, error) {
	if err := s.Check(p); err != nil {
		return nil, err
	}
	width, height, _ := s.Level(p.Mip)
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	if err := decodeInto(context.Background(), img, s, p, look); err != nil {
		return nil, err
	}
	return img, nil
}

// HasTransparency reports whether any pixel of the largest mip is not opaque.
func HasTransparency(ctx context.Context, s *surface.Surface) (bool, error) {
	if !s.Format.HasAlpha() {
		return false, nil
	}
	for face := range surface.Face(s.Faces()) {
		found, err := anyStrip(ctx, levelOf(s.Chain(face, 0), 0), func(_ int, rgba []byte) bool { return !isOpaque(rgba) })
		if found || err != nil {
			return found, err
		}
	}
	return false, nil
}

// FromImage returns a flat RGBA surface of one mip. It shares the image's pixels
// where their rows have no gaps, so the image must not be written to afterwards.
func FromImage(img *image.NRGBA) *surface.Surface {
	size := img.Rect.Size()
	desc := surface.FlatDesc(surface.RGBA, size.X, size.Y)
	if img.Stride == 4*size.X {
		return &surface.Surface{Desc: desc, Data: img.Pix[:desc.Bytes()]}
	}
	data := make([]byte, 0, desc.Bytes())
	for y := range size.Y {
		data = append(data, img.Pix[y*img.Stride:][:4*size.X]...)
	}
	return &surface.Surface{Desc: desc, Data: data}
}

// decodeInto fills dst, which has the plane's size and may be part of a larger image.
func decodeInto(ctx context.Context, dst *image.NRGBA, s *surface.Surface, p surface.Plane, look Look) error {
	decode, err := bandDecoder(s, look)
	if err != nil {
		return err
	}
	data, size := s.PlaneData(p), dst.Rect.Size()
	return parallel.Bands(ctx, size.X, size.Y, func(top, bottom int) error {
		band := &image.NRGBA{Pix: dst.Pix[top*dst.Stride:], Stride: dst.Stride, Rect: image.Rect(0, 0, size.X, bottom-top)}
		return decode(band, data[s.Format.PlaneBytes(size.X, top):s.Format.PlaneBytes(size.X, bottom)])
	})
}

func bandDecoder(s *surface.Surface, look Look) (func(dst *image.NRGBA, data []byte) error, error) {
	format := s.Format
	gain := float32(math.Exp2(look.Exposure))
	var unpack rowFunc
	switch {
	case format.Compressed() && format.Float():
		return func(dst *image.NRGBA, data []byte) error { return decodeHDRBlocks(dst, format, data, gain) }, nil
	case format.Compressed():
		return func(dst *image.NRGBA, data []byte) error { return bcn.Decode(dst, format, data) }, nil
	case format.Indexed():
		colours, err := slotColours(s, look.Palette)
		if err != nil {
			return nil, err
		}
		unpack = colours.unpack
	case format.Float():
		unpack = floatUnpacker(format, gain)
	default:
		unpack = plainCodecs[format].unpack
	}
	if unpack == nil {
		return nil, fmt.Errorf("format %s cannot be decoded", format)
	}
	return func(dst *image.NRGBA, data []byte) error {
		width := dst.Rect.Dx()
		rowBytes := format.RowBytes(width)
		for y := range dst.Rect.Dy() {
			unpack(dst.Pix[y*dst.Stride:][:4*width], data[y*rowBytes:][:rowBytes])
		}
		return nil
	}, nil
}

// Flatten returns a whole mip as one image: a cube as a 4 × 3 cross with transparent
// corners, and a volume as its slices from left to right.
func Flatten(s *surface.Surface, mip int, look Look) (*image.NRGBA, error) {
	if err := s.Check(surface.Plane{Mip: mip}); err != nil {
		return nil, err
	}
	width, height, depth := s.Level(mip)
	across, down := depth, 1
	if s.Kind == surface.Cube {
		across, down = 4, 3
	}
	if across*width*down*height > surface.MaxPixels {
		return nil, fmt.Errorf("laid out flat, %d×%d is past the limit of 2 GiB for one image", across*width, down*height)
	}
	img := image.NewNRGBA(image.Rect(0, 0, across*width, down*height))
	for i := range s.Faces() * depth {
		p := surface.Plane{Face: surface.Face(i / depth), Mip: mip, Slice: i % depth}
		cell := image.Pt(p.Slice, 0)
		if s.Kind == surface.Cube {
			cell = cubemap.CrossCell(p.Face)
		}
		if err := decodeInto(context.Background(), layout.Cell(img, cell, width, height), s, p, look); err != nil {
			return nil, err
		}
	}
	return img, nil
}

// Thumbnail returns a picture of the texture that fits in side × side pixels and is never
// enlarged: a cube's cross, or a volume's middle slice. It decodes the smallest mip that will do.
func Thumbnail(s *surface.Surface, side int, look Look) (*image.NRGBA, error) {
	if side < 1 {
		return nil, fmt.Errorf("a thumbnail cannot be %d pixels wide", side)
	}
	longer := max(s.Width, s.Height)
	if s.Kind == surface.Cube {
		longer *= 4
	}
	mip := 0
	for mip+1 < s.Mips && longer>>(mip+1) >= side {
		mip++
	}
	var img *image.NRGBA
	var err error
	if _, _, depth := s.Level(mip); depth > 1 {
		img, err = Decode(s, surface.Plane{Mip: mip, Slice: depth / 2}, look)
	} else {
		img, err = Flatten(s, mip, look)
	}
	if err != nil {
		return nil, err
	}
	size := img.Rect.Size()
	if longer = max(size.X, size.Y); longer <= side {
		return img, nil
	}
	return resample.Shrink(img, max((size.X*side+longer/2)/longer, 1), max((size.Y*side+longer/2)/longer, 1)), nil
}
