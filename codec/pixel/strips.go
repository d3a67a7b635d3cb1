package pixel

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"

	"texsmith/codec/internal/deep"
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
			room := floatRooms.Get().(*floatRoom)
			defer floatRooms.Put(room)
			strip := sized(&room.rgba, 4*stride)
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

// Scattered returns where the i-th of count samples lies among total places. Each comes from its own run of them,
// and the golden ratio keeps them out of step with any pattern.
func Scattered(i, count, total int) int {
	first, end := i*total/count, (i+1)*total/count
	return first + int(uint64(uint32(i+1)*0x9E3779B9)*uint64(end-first)>>32)
}

// Mosaic returns a flat picture of about side × side pixels in the working format of s. It is made of squares from all over
// the largest mip, whose side is a multiple of 4. A flat picture that is no larger is returned whole.
func Mosaic(ctx context.Context, s *surface.Surface, square, side int) (*surface.Surface, error) {
	planes := slices.DeleteFunc(slices.Collect(s.Planes()), func(p surface.Plane) bool { return p.Mip > 0 })
	format, across, down := deep.Working(s.Format), s.Width/square, s.Height/square
	if len(planes) == 1 && s.Width*s.Height <= side*side || across*down == 0 {
		return convert(ctx, s.Picture(planes[len(planes)/2]), format, Look{})
	}
	mosaic, err := surface.New(surface.FlatDesc(format, side, side))
	if err != nil {
		return nil, err
	}
	mosaic.Tone = s.Tone
	decode, err := newDecoder(s, format, Look{})
	columns, total := side/square, len(planes)*across*down
	for i, count := 0, columns*columns; i < count && err == nil; i++ {
		at := Scattered(i, count, total)
		area := image.Rect(0, 0, square, square).Add(image.Pt(at%across, at/across%down).Mul(square))
		part, _ := s.Crop(planes[at/across/down], area)
		err = decode(mosaic.Data[format.RowBytes((i/columns*side+i%columns)*square):], format.RowBytes(side), area.Size(), part.Data)
	}
	return mosaic, cmp.Or(err, ctx.Err())
}
