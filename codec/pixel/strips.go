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
	return eachStripAs(ctx, level, surface.RGBA, visit)
}

// eachStripAs is eachStrip for any plain format.
func eachStripAs(ctx context.Context, level *surface.Surface, as surface.Format, visit func(line int, strip []byte) error) error {
	decode, err := newDecoder(level, as, Look{})
	if err != nil {
		return err
	}
	format, width, stride := level.Format, level.Width, as.RowBytes(level.Width)
	for slice := range level.Depth {
		data := level.PlaneData(surface.Plane{Slice: slice})
		err := parallel.Bands(ctx, width, level.Height, func(top, bottom int) error {
			strip := make([]byte, 4*stride)
			for y := top; y < bottom; y += 4 {
				rows := min(4, bottom-y)
				if err := decode(strip, stride, image.Pt(width, rows), data[format.PlaneBytes(width, y):format.PlaneBytes(width, y+rows)]); err != nil {
					return err
				}
				if err := visit(slice*level.Height+y, strip[:stride*rows]); err != nil {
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
	return found(eachStrip(ctx, level, func(line int, rgba []byte) error {
		if holds(line, rgba) {
			return errFound
		}
		return nil
	}))
}

// found reads the error of a search that ends with errFound.
func found(err error) (bool, error) {
	if errors.Is(err, errFound) {
		return true, nil
	}
	return false, err
}

var errFound = errors.New("found")

// Sampler decodes small parts of a texture.
type Sampler struct {
	*surface.Surface
	decode decoder
}

// NewSampler fails only if the format cannot be decoded.
func NewSampler(s *surface.Surface, look Look) (Sampler, error) {
	decode, err := newDecoder(s, surface.RGBA, look)
	return Sampler{s, decode}, err
}

// Area returns the part of a plane that lies in area, with the plane's coordinates. The pixels may be the texture's own.
func (s Sampler) Area(p surface.Plane, area image.Rectangle) *image.NRGBA {
	width, height, _ := s.Level(p.Mip)
	whole := image.Rect(0, 0, width, height)
	area = area.Intersect(whole)
	img := &image.NRGBA{Pix: s.PlaneData(p), Stride: 4 * width, Rect: whole}
	if s.Format != surface.RGBA && !area.Empty() {
		part, origin := s.Crop(p, area)
		img = image.NewNRGBA(boundsOf(part.Desc).Add(origin))
		_ = s.decode(img.Pix, img.Stride, img.Rect.Size(), part.Data) // it fails only for sizes that do not match
	}
	return img.SubImage(area).(*image.NRGBA)
}
