package render

import (
	"context"
	"image"
	"slices"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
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
	return Normals(s, p, look, 0)
}

// Normals is Plane for a normal map, which it shows as an ordinary blue one however that is packed.
func Normals(s *surface.Surface, p surface.Plane, look pixel.Look, packing usage.Packing) Source {
	width, height, _ := s.Level(p.Mip)
	return Source{image.Pt(width, height), func(ctx context.Context, area image.Rectangle) (*image.NRGBA, error) {
		if err := s.Check(p); err != nil {
			return nil, err
		}
		part, origin := s.Crop(p, area)
		part, err := pixel.Unpacked(ctx, part, usage.Usage{Packing: packing})
		if err != nil {
			return nil, err
		}
		img, err := pixel.Decode(part, surface.Plane{}, look)
		if err != nil {
			return nil, err
		}
		img.Rect = img.Rect.Add(origin)
		return img.SubImage(area).(*image.NRGBA), nil
	}}
}

// AlphaTested makes the pixels with an alpha of at least threshold opaque, and the others holes. At 0 it only drops alpha.
func AlphaTested(src Source, threshold uint8) Source {
	return Source{src.Size, func(ctx context.Context, area image.Rectangle) (*image.NRGBA, error) {
		img, err := src.Read(ctx, area)
		for y := 0; err == nil && y < area.Dy(); y++ {
			for row, i := rowOf(img, y), 3; i < len(row); i += 4 {
				row[i] = uint8((int(threshold) - 1 - int(row[i])) >> 8)
			}
		}
		return img, err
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

// ChannelsDiffer reports whether some rows of a texture are more than one grey picture.
func ChannelsDiffer(s *surface.Surface) bool {
	const rows, noise = 16, 16 // the 5 and 6 bits of BC1 tint a grey
	src := Plane(s, surface.Plane{}, pixel.Look{})
	for i := range rows {
		y := (2*i + 1) * s.Height / (2 * rows)
		row, err := src.Read(context.Background(), image.Rect(0, y, s.Width, y+1))
		if err != nil {
			return false
		}
		for p := range slices.Chunk(rowOf(row, 0), 4) {
			if max(p[0], p[1], p[2])-min(p[0], p[1], p[2]) > noise || p[3] < 255-noise {
				return true
			}
		}
	}
	return false
}
