package pixel

import (
	"context"
	"errors"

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
