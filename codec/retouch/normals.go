package retouch

import (
	"context"
	"math"

	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/internal/parallel"
)

// Relief says how to make normals from a picture's brightness.
type Relief struct {
	Strength float64
	Green    usage.Green
	// Wrap are the axes on which the picture tiles.
	Wrap usage.Axes
	// ByAlpha lowers the picture where it is transparent.
	ByAlpha bool
}

// Normals returns an ordinary blue normal map of a level, with that one's alpha, in a plain format without floats.
func (r Relief) Normals(ctx context.Context, level *surface.Surface, format surface.Format) (*surface.Surface, error) {
	normals, err := surface.New(level.As(format))
	if err != nil {
		return nil, err
	}
	// White stands this many pixels above black. A larger picture has gentler slopes, but also finer grain.
	depth := float32(r.Strength * math.Sqrt(float64(max(level.Width, level.Height))) / 2)
	across, down := -depth/8, depth/8 // Sobel's weights add up to 8
	if r.Green == usage.GreenDown {
		down = -down
	}
	for p := range level.Planes() {
		from, to := rowsOf(level, p), rowsOf(normals, p)
		err := parallel.Bands(ctx, from.width, from.height, func(top, bottom int) error {
			row, out := make([]deep.Pixel, from.width), make([]deep.Pixel, from.width)
			above, middle := r.heights(from, top-1, row, nil), r.heights(from, top, out, nil)
			var below []float32
			for y := top; y < bottom; y++ {
				below = r.heights(from, y+1, row, below)
				for x := range out {
					dx := across * (above[x+2] - above[x] + float32(2*(middle[x+2]-middle[x])) + below[x+2] - below[x])
					dy := down * (below[x] - above[x] + float32(2*(below[x+1]-above[x+1])) + below[x+2] - above[x+2])
					half := 0.5 / float32(math.Sqrt(float64(float32(dx*dx)+float32(dy*dy)+1)))
					out[x] = deep.Pixel{0.5 + float32(dx*half), 0.5 + float32(dy*half), 0.5 + half, out[x][3]}
				}
				to.write(out, 0, y)
				above, middle, below, out, row = middle, below, above, row, out
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return normals, nil
}

// heights reads a row, and returns its heights with one more at each end. It reuses room.
func (r Relief) heights(from rows, y int, row []deep.Pixel, room []float32) []float32 {
	within := func(at, size int, axis usage.Axes) int {
		if r.Wrap&axis != 0 {
			return (at + size) % size
		}
		return min(max(at, 0), size-1)
	}
	from.read(row, 0, within(y, from.height, usage.Y))
	height := func(p *deep.Pixel) float32 {
		if r.ByAlpha {
			return finite(p.Luma() * p[3])
		}
		return finite(p.Luma())
	}
	room = append(room[:0], height(&row[within(-1, from.width, usage.X)]))
	for x := range row {
		room = append(room, height(&row[x]))
	}
	return append(room, height(&row[within(from.width, from.width, usage.X)]))
}
