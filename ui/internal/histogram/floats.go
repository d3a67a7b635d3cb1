package histogram

import (
	"context"
	"image"
	"math"
	"sync"

	"texsmith/codec/bcn"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// stopsBelowWhite is how far under 1 a scale of Stops reaches: to about the darkest level of a byte.
const stopsBelowWhite = 8

// Area is a part of one plane.
type Area struct {
	Plane surface.Plane
	Rect  image.Rectangle
}

// OfFloats counts the stored values of a float format, which no exposure has scaled or clipped.
// It reads them twice, since the scale depends on their range.
func OfFloats(ctx context.Context, s *surface.Surface, areas ...Area) (*Histogram, error) {
	h := &Histogram{}
	for _, area := range areas {
		if err := s.Check(area.Plane); err != nil {
			return nil, err
		}
		h.Pixels += area.Rect.Dx() * area.Rect.Dy()
	}
	spreads, err := measure(ctx, s, areas)
	if err != nil {
		return nil, err
	}
	all := emptySpread
	for i, values := range spreads {
		values.describe(&h.Channels[i])
		all.join(values)
	}
	h.Scale = scaleFor(all)

	var mu sync.Mutex
	err = eachBand(ctx, areas, func(band Area) error {
		var counted tally
		err := eachValue(s, band, func(channel int, value float64) {
			if isFinite(value) {
				counted[channel][h.Scale.bin(value)]++
			}
		})
		mu.Lock()
		defer mu.Unlock()
		h.add(&counted)
		return err
	})
	if err != nil {
		return nil, err
	}
	return h, nil
}

func eachBand(ctx context.Context, areas []Area, job func(Area) error) error {
	for _, area := range areas {
		if err := inBands(ctx, area.Rect, func(band image.Rectangle) error { return job(Area{area.Plane, band}) }); err != nil {
			return err
		}
	}
	return nil
}

func measure(ctx context.Context, s *surface.Surface, areas []Area) ([4]spread, error) {
	empty := [4]spread{emptySpread, emptySpread, emptySpread, emptySpread}
	total := empty
	var mu sync.Mutex
	err := eachBand(ctx, areas, func(band Area) error {
		own := empty
		err := eachValue(s, band, func(channel int, value float64) { own[channel].add(value) })
		mu.Lock()
		defer mu.Unlock()
		for channel := range total {
			total[channel].join(own[channel])
		}
		return err
	})
	return total, err
}

// scaleFor counts light in stops, or one bright sun would leave all else in the first bin.
// Values with a sign are data, and keep an even scale.
func scaleFor(values spread) Scale {
	switch {
	case values.min < 0:
		return Scale{Linear, values.min, max(values.max, 1)}
	case values.max > 1:
		return Scale{Stops, math.Exp2(-stopsBelowWhite), math.Exp2(math.Ceil(math.Log2(values.max)))}
	}
	return Scale{Linear, 0, 1}
}

// eachValue visits the channels that the format stores.
func eachValue(s *surface.Surface, area Area, visit func(channel int, value float64)) error {
	if s.Format.Compressed() {
		return eachBlockValue(s, area, visit)
	}
	for y := area.Rect.Min.Y; y < area.Rect.Max.Y; y++ {
		for x := area.Rect.Min.X; x < area.Rect.Max.X; x++ {
			values, err := pixel.Floats(s, area.Plane, x, y)
			if err != nil {
				return err
			}
			for channel, value := range values {
				visit(channel, float64(value))
			}
		}
	}
	return nil
}

// eachBlockValue decodes a block once, where pixel.Floats would for each of its pixels.
func eachBlockValue(s *surface.Surface, area Area, visit func(channel int, value float64)) error {
	const edge, channels = 4, 3
	width, _, _ := s.Level(area.Plane.Mip)
	data, size := s.PlaneData(area.Plane), s.Format.BlockBytes()
	rgb := make([]float32, channels*edge*edge)
	for top := area.Rect.Min.Y / edge * edge; top < area.Rect.Max.Y; top += edge {
		row := data[top/edge*s.Format.RowBytes(width):]
		for left := area.Rect.Min.X / edge * edge; left < area.Rect.Max.X; left += edge {
			if err := bcn.DecodeHDR(rgb, edge, edge, s.Format, row[left/edge*size:][:size]); err != nil {
				return err
			}
			for i, value := range rgb {
				if at := i / channels; image.Pt(left+at%edge, top+at/edge).In(area.Rect) {
					visit(i%channels, float64(value))
				}
			}
		}
	}
	return nil
}
