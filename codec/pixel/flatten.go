package pixel

import (
	"context"
	"fmt"
	"image"

	"texsmith/codec/cubemap"
	"texsmith/codec/internal/layout"
	"texsmith/codec/internal/resample"
	"texsmith/codec/surface"
)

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
