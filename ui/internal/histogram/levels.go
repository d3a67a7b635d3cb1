package histogram

import (
	"context"
	"image"
	"sync"

	"texsmith/internal/parallel"
	"texsmith/ui/internal/render"
)

// inBands shares an area's rows among the cores.
func inBands(ctx context.Context, area image.Rectangle, job func(band image.Rectangle) error) error {
	return parallel.Bands(ctx, area.Dx(), area.Dy(), func(top, bottom int) error {
		return job(image.Rect(0, top, area.Dx(), bottom).Add(area.Min))
	})
}

// tally is the bins of four channels.
type tally [4][Bins]int

func (h *Histogram) add(t *tally) {
	for channel := range t {
		for bin, count := range t[channel] {
			h.Channels[channel].Counts[bin] += count
		}
	}
}

// OfLevels counts some pictures together, by the bytes that they decode to.
func OfLevels(ctx context.Context, pictures ...render.Source) (*Histogram, error) {
	h := &Histogram{Scale: Scale{Levels, 0, 255}}
	var mu sync.Mutex
	for _, picture := range pictures {
		h.Pixels += picture.Size.X * picture.Size.Y
		err := inBands(ctx, picture.Bounds(), func(band image.Rectangle) error {
			img, err := picture.Read(ctx, band)
			if err != nil {
				return err
			}
			counted := tallyLevels(img)
			mu.Lock()
			defer mu.Unlock()
			h.add(counted)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	for i := range h.Channels {
		h.Channels[i].summarise()
	}
	return h, nil
}

func tallyLevels(img *image.NRGBA) *tally {
	var t tally
	for y := range img.Rect.Dy() {
		for row := img.Pix[y*img.Stride:][:4*img.Rect.Dx()]; len(row) >= 4; row = row[4:] {
			t[0][row[0]]++
			t[1][row[1]]++
			t[2][row[2]]++
			t[3][row[3]]++
		}
	}
	return &t
}

// summarise works out the figures of a channel whose bins are levels.
func (c *Channel) summarise() {
	values := emptySpread
	for level, count := range c.Counts {
		if count > 0 {
			values.join(spread{min: float64(level), max: float64(level), sum: float64(level) * float64(count), finite: count})
		}
	}
	values.describe(c)
}
