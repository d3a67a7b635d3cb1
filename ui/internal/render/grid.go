package render

import "image"

const (
	// A grid appears once its squares are this many units of the window wide.
	pixelGridFrom, blockGridFrom = 8, 20
	// How strongly its lines stand out, in 256ths.
	pixelLine, blockLine = 36, 104
)

// grid holds the strength of the line along each column and row of an area, or 0 for none.
type grid struct {
	area          image.Rectangle
	columns, rows []uint8
}

func newGrid(layer Layer, place, area image.Rectangle, density float64) grid {
	zoom := float64(place.Dx()) / float64(layer.Size.X) / density
	pixels, blocks := zoom >= pixelGridFrom, layer.Block > 1 && zoom*float64(layer.Block) >= blockGridFrom
	if !pixels && !blocks {
		return grid{}
	}
	lines := func(from, to, length, count int) []uint8 {
		strengths := make([]uint8, to-from)
		for at := max(from, 1); at < to; at++ {
			switch pixel := nearest(at, length, count); {
			case pixel == nearest(at-1, length, count):
			case blocks && pixel%layer.Block == 0:
				strengths[at-from] = blockLine
			case pixels:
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
				le.PutUint32(p, pack(settle(spread(le.Uint32(p))*(256-strength)+ink*strength)))
			}
		}
	}
}
