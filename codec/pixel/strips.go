package pixel

import (
	"context"
	"errors"
	"image"

	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

// eachStrip decodes one level, four rows at a time and on all cores, so that it is never whole in memory as RGBA.
// line counts the rows through all slices. The pixels are visit's to change, until it returns.
func eachStrip(ctx context.Context, level *surface.Surface, visit func(line int, rgba []byte) error) error {
	decode, err := bandDecoder(level, Look{})
	if err != nil {
		return err
	}
	format, width := level.Format, level.Width
	for slice := range level.Depth {
		data := level.PlaneData(surface.Plane{Slice: slice})
		err := parallel.Bands(ctx, width, level.Height, func(top, bottom int) error {
			strip := newImage(width, 4)
			for y := top; y < bottom; y += 4 {
				rows := min(4, bottom-y)
				strip.Rect.Max.Y = rows
				if err := decode(strip, data[format.PlaneBytes(width, y):format.PlaneBytes(width, y+rows)]); err != nil {
					return err
				}
				if err := visit(slice*level.Height+y, strip.Pix[:4*width*rows]); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// anyStrip is eachStrip that ends with the first strip of which something holds.
func anyStrip(ctx context.Context, level *surface.Surface, holds func(line int, rgba []byte) bool) (bool, error) {
	err := eachStrip(ctx, level, func(line int, rgba []byte) error {
		if holds(line, rgba) {
			return errFound
		}
		return nil
	})
	if errors.Is(err, errFound) {
		return true, nil
	}
	return false, err
}

var errFound = errors.New("found")

// Sampler decodes small parts of a texture.
type Sampler struct {
	*surface.Surface
	decode func(dst *image.NRGBA, data []byte) error
}

// NewSampler fails only if the format cannot be decoded.
func NewSampler(s *surface.Surface) (Sampler, error) {
	decode, err := bandDecoder(s, Look{})
	return Sampler{s, decode}, err
}

// Area returns the part of a plane that lies in area, with the plane's coordinates. The pixels may be the texture's own.
func (s Sampler) Area(p surface.Plane, area image.Rectangle) *image.NRGBA {
	width, height, _ := s.Level(p.Mip)
	whole, format, data := image.Rect(0, 0, width, height), s.Format, s.PlaneData(p)
	area = area.Intersect(whole)
	img := &image.NRGBA{Pix: data, Stride: 4 * width, Rect: whole}
	if format != surface.RGBA {
		edge, size := format.BlockEdge(), format.BlockBytes()
		blocks := image.Rect(area.Min.X/edge, area.Min.Y/edge, format.Blocks(area.Max.X), format.Blocks(area.Max.Y))
		stored := make([]byte, 0, blocks.Dx()*blocks.Dy()*size)
		for y := blocks.Min.Y; y < blocks.Max.Y; y++ {
			stored = append(stored, data[y*format.RowBytes(width)+blocks.Min.X*size:][:blocks.Dx()*size]...)
		}
		img = newImage(blocks.Dx()*edge, blocks.Dy()*edge)
		_ = s.decode(img, stored) // it fails only for sizes that do not match
		img.Rect = img.Rect.Add(blocks.Min.Mul(edge))
	}
	return img.SubImage(area).(*image.NRGBA)
}
