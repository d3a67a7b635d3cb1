package render

import "image"

const (
	// Pixels and blocks are outlined once they are this many units of the window wide.
	pixelGridFrom, blockGridFrom = 8, 20
	// How strongly its lines stand out, in 256ths.
	pixelLine, blockLine = 36, 104
)

// Ruling says where a grid's lines are.
type Ruling struct {
	Pixels bool // a faint line runs around each pixel
	// Step is the number of pixels from one strong line to the next, or 0 for none.
	Step int
}

// Ruling returns the finest grid that leaves the picture legible. There is one at every zoom:
// where blocks are too small to outline, a square takes in several.
func (l Layer) Ruling(place image.Rectangle, density float64) Ruling {
	zoom := float64(max(place.Dx(), 1)) / float64(l.Size.X) / density
	ruling := Ruling{Pixels: zoom >= pixelGridFrom, Step: max(l.Block, 1)}
	if ruling.Pixels && ruling.Step == 1 {
		return Ruling{Pixels: true}
	}
	for float64(ruling.Step)*zoom < blockGridFrom {
		ruling.Step *= 2
	}
	return ruling
}

// grid holds the strength of the line along each column and row of an area, or 0 for none.
type grid struct {
	area          image.Rectangle
	columns, rows []uint8
}

func newGrid(layer Layer, place, area image.Rectangle, density float64) grid {
	ruling := layer.Ruling(place, density)
	lines := func(from, to, length, count int) []uint8 {
		strengths := make([]uint8, to-from)
		for at := max(from, 1); at < to; at++ {
			switch pixel, last := nearest(at, length, count), nearest(at-1, length, count); {
			case ruling.Step > 0 && pixel/ruling.Step != last/ruling.Step:
				strengths[at-from] = blockLine
			case ruling.Pixels && pixel != last:
				strengths[at-from] = pixelLine
			}
		}
		return strengths
	}
	inside := area.Sub(place.Min)
	return grid{area, lines(inside.Min.X, inside.Max.X, place.Dx(), layer.Size.X), lines(inside.Min.Y, inside.Max.Y, place.Dy(), layer.Size.Y)}
}

func (g *grid) draw(dst *image.RGBA, band image.Rectangle) {
	area := g.area.Intersect(band)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row, across := span(dst, area, y), g.rows[y-g.area.Min.Y]
		for x, down := range g.columns {
			if strength := uint64(max(across, down)); strength != 0 {
				p := row[4*x:][:4]
				// Lines darken a picture, except where it is too dark for that to show.
				ink := uint64(alphaLane)
				if int(p[0])+2*int(p[1])+int(p[2]) < 4*64 {
					ink = lanes
				}
				le.PutUint32(p, pack(div256(spread(le.Uint32(p))*(256-strength)+ink*strength)))
			}
		}
	}
}
