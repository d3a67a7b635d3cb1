package render

import (
	"context"
	"image"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

// Source is a picture that is decoded a part at a time, so that none need fit in memory whole.
type Source struct {
	Size image.Point
	// Read returns an area inside Size, as an image with those bounds that the caller owns.
	Read func(ctx context.Context, area image.Rectangle) (*image.NRGBA, error)
}

// Bounds returns the whole of the source.
func (s Source) Bounds() image.Rectangle { return image.Rectangle{Max: s.Size} }

// Plane returns one plane of a surface.
func Plane(s *surface.Surface, p surface.Plane, look pixel.Look) Source {
	width, height, _ := s.Level(p.Mip)
	return Source{image.Pt(width, height), func(_ context.Context, area image.Rectangle) (*image.NRGBA, error) {
		if err := s.Check(p); err != nil {
			return nil, err
		}
		part, origin := s.Crop(p, area)
		img, err := pixel.Decode(part, surface.Plane{}, look)
		if err != nil {
			return nil, err
		}
		img.Rect = img.Rect.Add(origin)
		return img.SubImage(area).(*image.NRGBA), nil
	}}
}

// CutX returns a volume's pixels at one x, with the slices from left to right.
func CutX(s *surface.Surface, mip, x int, look pixel.Look) Source {
	_, height, depth := s.Level(mip)
	return Source{image.Pt(depth, height), func(ctx context.Context, area image.Rectangle) (*image.NRGBA, error) {
		cut := image.NewNRGBA(area)
		return cut, parallel.For(ctx, area.Dx(), func(i int) error {
			slice := area.Min.X + i
			column, err := Plane(s, surface.Plane{Mip: mip, Slice: slice}, look).Read(ctx, image.Rect(x, area.Min.Y, x+1, area.Max.Y))
			for y := area.Min.Y; err == nil && y < area.Max.Y; y++ {
				cut.SetNRGBA(slice, y, column.NRGBAAt(x, y))
			}
			return err
		})
	}}
}

// CutY returns a volume's pixels at one y, with the slices from top to bottom.
func CutY(s *surface.Surface, mip, y int, look pixel.Look) Source {
	width, _, depth := s.Level(mip)
	return Source{image.Pt(width, depth), func(ctx context.Context, area image.Rectangle) (*image.NRGBA, error) {
		cut := image.NewNRGBA(area)
		return cut, parallel.For(ctx, area.Dy(), func(i int) error {
			row, err := Plane(s, surface.Plane{Mip: mip, Slice: area.Min.Y + i}, look).Read(ctx, image.Rect(area.Min.X, y, area.Max.X, y+1))
			if err == nil {
				copy(rowOf(cut, i), rowOf(row, 0))
			}
			return err
		})
	}}
}

// rowOf returns the bytes of a row, counted from the image's top.
func rowOf(img *image.NRGBA, y int) []byte { return img.Pix[y*img.Stride:][:4*img.Rect.Dx()] }
