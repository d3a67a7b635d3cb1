package pixel

import (
	"context"
	"fmt"
	"image"

	"texsmith/codec/cubemap"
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
	for p := range planesAt(s.Desc, mip) {
		cell := image.Pt(p.Slice, 0)
		if s.Kind == surface.Cube {
			cell = cubemap.CrossCell(p.Face)
		}
		if err := decodeInto(context.Background(), cellOf(img, cell, width, height), s, p, look); err != nil {
			return nil, err
		}
	}
	return img, nil
}

// cellOf returns one cell of a grid, sharing the image's pixels.
func cellOf(img *image.NRGBA, cell image.Point, width, height int) *image.NRGBA {
	start := cell.Y*height*img.Stride + 4*cell.X*width
	return &image.NRGBA{Pix: img.Pix[start:], Stride: img.Stride, Rect: image.Rect(0, 0, width, height)}
}

// planesAt yields the faces or slices of one mip.
func planesAt(d surface.Desc, mip int) func(yield func(surface.Plane) bool) {
	_, _, depth := d.Level(mip)
	return func(yield func(surface.Plane) bool) {
		for i := range d.Faces() * depth {
			if !yield(surface.Plane{Face: surface.Face(i / depth), Mip: mip, Slice: i % depth}) {
				return
			}
		}
	}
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
	return shrink(img, max((size.X*side+longer/2)/longer, 1), max((size.Y*side+longer/2)/longer, 1)), nil
}

// shrink averages whole pixels by their alpha, which is all the care that a thumbnail needs.
func shrink(src *image.NRGBA, width, height int) *image.NRGBA {
	dst := image.NewNRGBA(image.Rect(0, 0, width, height))
	from := src.Rect.Size()
	for y := range height {
		top, bottom := y*from.Y/height, (y+1)*from.Y/height
		for x := range width {
			left, right := x*from.X/width, (x+1)*from.X/width
			var r, g, b, weights, alpha uint64
			for row := top; row < bottom; row++ {
				for run := src.Pix[row*src.Stride:][4*left : 4*right]; len(run) >= 4; run = run[4:] {
					weight := uint64(run[3])<<16 + 1 // hidden colour counts only where nothing shows
					r, g, b = r+weight*uint64(run[0]), g+weight*uint64(run[1]), b+weight*uint64(run[2])
					weights, alpha = weights+weight, alpha+uint64(run[3])
				}
			}
			count := uint64((bottom - top) * (right - left))
			out := dst.Pix[y*dst.Stride+4*x:][:4]
			out[0], out[1], out[2] = byte((r+weights/2)/weights), byte((g+weights/2)/weights), byte((b+weights/2)/weights)
			out[3] = byte((alpha + count/2) / count)
		}
	}
	return dst
}
