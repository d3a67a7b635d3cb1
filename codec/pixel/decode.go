// Package pixel turns surfaces into images and back: decoding, and an import's way
// from the artist's files through its shape and mips to the encoded bytes.
//
// Images are straight alpha throughout, so colour under alpha 0 is never lost.
package pixel

import (
	"context"
	"fmt"
	"image"

	"texsmith/codec/cubemap"
	"texsmith/codec/internal/resample"
	"texsmith/codec/surface"
	"texsmith/internal/memory"
	"texsmith/internal/parallel"
)

// Decode returns one plane as an image that the caller owns.
func Decode(s *surface.Surface, p surface.Plane, look Look) (*image.NRGBA, error) {
	if err := s.Check(p); err != nil {
		return nil, err
	}
	rgba, err := mapPixels(context.Background(), s.Picture(p), surface.RGBA, look, nil)
	if err != nil {
		return nil, err
	}
	return resample.ImageOf(rgba, surface.Plane{}), nil
}

// HasTransparency reports whether any pixel of the largest mip is not opaque.
func HasTransparency(ctx context.Context, s *surface.Surface) (bool, error) {
	if !s.Format.HasAlpha() {
		return false, nil
	}
	for level := range tops(s) {
		if s.Format == surface.RGBA && isOpaque(level.Data) {
			continue // without copying it in strips
		}
		found, err := anyStrip(ctx, level, func(_ int, rgba []byte) bool { return !isOpaque(rgba) })
		if found || err != nil {
			return found, err
		}
	}
	return false, nil
}

// ShowsColour reports whether any pixel of a picture without mips is not grey.
func ShowsColour(ctx context.Context, picture *surface.Surface) (bool, error) {
	return anyStrip(ctx, picture, func(_ int, rgba []byte) bool { return HasColour(rgba) })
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

// decodeInto fills rows that lie stride bytes apart with a plane, on all cores. change, unless nil, then gets each band of them.
func decodeInto(ctx context.Context, dst []byte, stride int, decode decoder, plane *surface.Surface, change func(top, bottom int)) error {
	format, width := plane.Format, plane.Width
	return parallel.Bands(ctx, width, plane.Height, func(top, bottom int) error {
		err := decode(dst[top*stride:], stride, image.Pt(width, bottom-top), plane.Data[format.PlaneBytes(width, top):format.PlaneBytes(width, bottom)])
		if change != nil {
			change(top, bottom)
		}
		return err
	})
}

// Flatten is LayFlat as an image.
func Flatten(s *surface.Surface, mip int, look Look) (*image.NRGBA, error) {
	flat, err := LayFlat(s, mip, surface.RGBA, look)
	if err != nil {
		return nil, err
	}
	return resample.ImageOf(flat, surface.Plane{}), nil
}

// FlatSize returns the size of the picture that LayFlat makes of the largest mip.
func FlatSize(d surface.Desc) (width, height int) {
	if d.Kind == surface.Cube {
		return 4 * d.Width, 3 * d.Height * d.Layers()
	}
	return d.Width * d.Depth, d.Height * d.Layers()
}

// LayFlat returns a whole mip as one new picture in a plain format: a cube as a 4 × 3 cross with blank
// corners, a volume as its slices from left to right, and an array as its layers from top to bottom.
func LayFlat(s *surface.Surface, mip int, format surface.Format, look Look) (*surface.Surface, error) {
	if err := s.Check(surface.Plane{Mip: mip}); err != nil {
		return nil, err
	}
	decode, err := newDecoder(s, format, look)
	if err != nil {
		return nil, err
	}
	level := s.From(mip)
	width, height := FlatSize(level)
	flat := &surface.Surface{Desc: surface.FlatDesc(format, width, height)}
	if flat.Bytes() > surface.MaxBytes {
		return nil, fmt.Errorf("laid out flat, %d×%d is past the limit of 2 GiB for one image", width, height)
	}
	flat.Data = memory.Make[byte](flat.Bytes())
	for p := range s.Planes() {
		if p.Mip != mip {
			continue
		}
		cell := image.Pt(p.Slice, p.Layer)
		if s.Kind == surface.Cube {
			cell = cubemap.CrossCell(p.Face).Add(image.Pt(0, 3*p.Layer))
		}
		corner := flat.Data[format.RowBytes(cell.Y*level.Height*width+cell.X*level.Width):]
		if err := decodeInto(context.Background(), corner, format.RowBytes(width), decode, s.Picture(p), nil); err != nil {
			return nil, err
		}
	}
	return flat, nil
}

// ThumbnailMip returns the smallest mip that will do for a Thumbnail.
func ThumbnailMip(d surface.Desc, side int) (mip int) {
	longer := max(d.Width, d.Height)
	if d.Kind == surface.Cube {
		longer *= 4
	}
	for mip+1 < d.Mips && longer>>(mip+1) >= side {
		mip++
	}
	return mip
}

// Thumbnail returns a picture of the texture that fits in side × side pixels and is never
// enlarged: a cube's cross, a volume's middle slice, or an array's first layer.
func Thumbnail(s *surface.Surface, side int, look Look) (*image.NRGBA, error) {
	if side < 1 {
		return nil, fmt.Errorf("a thumbnail cannot be %d pixels wide", side)
	}
	s = s.Layer(0)
	mip := ThumbnailMip(s.Desc, side)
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
	longer := max(size.X, size.Y)
	if longer <= side {
		return img, nil
	}
	return resample.Shrink(img, max((size.X*side+longer/2)/longer, 1), max((size.Y*side+longer/2)/longer, 1)), nil
}
