package histogram

import (
	"context"
	"image"
	"math"
	"sync"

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

// OfNumbers counts the stored values of a deep or numeric format, which no exposure has scaled or clipped.
// It reads them twice, since the scale depends on their range.
func OfNumbers(ctx context.Context, s *surface.Surface, areas ...Area) (*Histogram, error) {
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
	h.Scale = scaleFor(all, s.Format)

	var mu sync.Mutex
	err = eachBand(ctx, areas, func(band Area) error {
		var counted tally
		eachValue(s, band, func(channel int, value float64) {
			if isFinite(value) {
				counted[channel][h.Scale.bin(value)]++
			}
		})
		mu.Lock()
		defer mu.Unlock()
		h.add(&counted)
		return nil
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
		eachValue(s, band, func(channel int, value float64) { own[channel].add(value) })
		mu.Lock()
		defer mu.Unlock()
		for channel := range total {
			total[channel].join(own[channel])
		}
		return nil
	})
	return total, err
}

// scaleFor counts light in stops, or one bright sun would leave all else in the first bin.
// Values with a sign are data, and keep an even scale.
// Whole numbers get the range that they use, which is often a small part of their format's.
func scaleFor(values spread, format surface.Format) Scale {
	switch {
	case !format.Float():
		return Scale{Linear, values.min, values.max + 1}
	case values.min < 0:
		return Scale{Linear, values.min, max(values.max, 1)}
	case values.max > 1:
		return Scale{Stops, math.Exp2(-stopsBelowWhite), math.Exp2(math.Ceil(math.Log2(values.max)))}
	}
	return Scale{Linear, 0, 1}
}

// eachValue visits the channels that the format stores.
func eachValue(s *surface.Surface, area Area, visit func(channel int, value float64)) {
	channels := s.Format.Channels()
	for _, numbers := range pixel.Numbers(s, area.Plane, area.Rect) {
		for channel, value := range numbers {
			if channels>>channel&1 != 0 {
				visit(channel, value)
			}
		}
	}
}
