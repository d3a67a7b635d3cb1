package pixel

import (
	"context"
	"fmt"
	"image"
	"iter"
	"slices"

	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
)

// Convert returns every plane of a texture in a plain format. It returns s itself where that already has the format.
func Convert(s *surface.Surface, format surface.Format, look Look) (*surface.Surface, error) {
	if !format.Plain() {
		return nil, fmt.Errorf("%s is not a plain format", format)
	}
	return convert(context.Background(), s, format, look)
}

// ConvertRow converts pixels between two plain formats of 8 bits.
func ConvertRow(dst []byte, to surface.Format, src []byte, from surface.Format) {
	const run = 4096
	convert, _ := newDecoder(&surface.Surface{Desc: surface.Desc{Format: from}}, to, Look{}) // neither call fails for such formats
	for pixels := range slices.Chunk(src, run*from.BlockBytes()) {
		count := len(pixels) / from.BlockBytes()
		_ = convert(dst, 0, image.Pt(count, 1), pixels)
		dst = dst[to.RowBytes(count):]
	}
}

// convert may return s, so its result is read-only.
func convert(ctx context.Context, s *surface.Surface, format surface.Format, look Look) (_ *surface.Surface, err error) {
	if s.Format == format {
		return s, nil
	}
	_, isQuick := plainCodecs[s.Format]
	if _, quick := plainCodecs[format]; quick && format != surface.RGBA && (!isQuick || look != Look{}) {
		if s, err = toRGBA(ctx, s, look); err != nil {
			return nil, err
		}
		look = Look{}
	}
	return mapPixels(ctx, s, format, look, nil)
}

func toRGBA(ctx context.Context, s *surface.Surface, look Look) (*surface.Surface, error) {
	return convert(ctx, s, surface.RGBA, look)
}

// toPlain returns s if it is deep and plain, and otherwise in its working format.
func toPlain(ctx context.Context, s *surface.Surface) (*surface.Surface, error) {
	if s.Format.Plain() && s.Format.Deep() {
		return s, nil
	}
	return convert(ctx, s, deep.Working(s.Format), Look{})
}

// mapPixels returns every plane in new pixels of a plain format. change, unless nil, has been through them band by band
// and on all cores. at is where a band starts in the result's Data.
func mapPixels(ctx context.Context, s *surface.Surface, format surface.Format, look Look, change func(at int, band []byte)) (*surface.Surface, error) {
	decode, err := newDecoder(s, format, look)
	if err != nil {
		return nil, err
	}
	mapped, err := surface.New(s.As(format))
	if err != nil {
		return nil, err
	}
	mapped.Tone = s.Tone
	start := 0
	for p := range s.Planes() {
		plane := s.Picture(p)
		stride := format.RowBytes(plane.Width)
		err := decodeInto(ctx, mapped.Data[start:], stride, decode, plane, func(top, bottom int) {
			if change != nil {
				change(start+top*stride, mapped.Data[start+top*stride:start+bottom*stride])
			}
		})
		if err != nil {
			return nil, err
		}
		start += stride * plane.Height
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

// tops yields the largest mip of each face in each layer.
func tops(s *surface.Surface) iter.Seq[*surface.Surface] {
	return func(yield func(*surface.Surface) bool) {
		for i := range s.Layers() * s.Faces() {
			if !yield(levelOf(s.Layer(i/s.Faces()).Chain(surface.Face(i%s.Faces()), 0), 0)) {
				return
			}
		}
	}
}

// Unpremultiply gives straight alpha to RGBA pixels that a file stored premultiplied.
// Under alpha 0 it keeps whatever colour is there.
func Unpremultiply(rgba []byte) {
	for p := range slices.Chunk(rgba, 4) {
		for c, alpha := 0, int(p[3]); c < 3 && alpha > 0; c++ {
			p[c] = byte(min(int(p[c])*255/alpha, 255))
		}
	}
}
