package render

import (
	"image"
	"math"
	"math/bits"

	"texsmith/codec/cubemap"
	"texsmith/codec/surface"
)

// runLength is how many pixels of a row lie between two exact rays. Inside one face the
// path between them is as good as straight.
const runLength = 32

// tileRuns is the width of a tile, which is narrow so that what its rows read of a face stays in the cache.
const tileRuns = 2

// Cube draws six layers, in the order of the faces, as seen from the middle of their cube.
// It filters as a game would. The result is valid until the frame's next drawing.
func (f *Frame) Cube(size image.Point, faces []Layer, gaze Gaze, style Style) *image.RGBA {
	dst := f.resize(size)
	view := cubeView{faces, gaze.lens(size), newShader(style, dst.Rect.Dx())}
	inBands(dst.Rect, func(band image.Rectangle) {
		for x := 0; x < band.Dx(); x += runLength * tileRuns {
			view.drawTile(dst, image.Rect(x, band.Min.Y, x+runLength*tileRuns, band.Max.Y).Intersect(band))
		}
	})
	for face, layer := range faces {
		for side, mark := range layer.Marks {
			if mark.A != 0 {
				corners := [5]Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}
				a, b := corners[side], corners[side+1]
				from, to := cubemap.Direction(surface.Face(face), a.X, a.Y), cubemap.Direction(surface.Face(face), b.X, b.Y)
				view.lens.line(dst, vectorOf(from), vectorOf(to), mark, style.markWidth())
			}
		}
	}
	return dst
}

type cubeView struct {
	faces  []Layer
	lens   lens
	shader *shader
}

// spot is a place on the cube.
type spot struct {
	face surface.Face
	u, v float64
}

func (c *cubeView) spotAt(x, y int) spot {
	return spotOf(c.lens.ray(Point{float64(x) + 0.5, float64(y) + 0.5}))
}

func spotOf(dir vector) spot {
	face, u, v := cubemap.Locate(dir.array())
	return spot{face, u, v}
}

func (c *cubeView) drawTile(dst *image.RGBA, tile image.Rectangle) {
	var pixels [runLength * tileRuns]uint64
	row, left := pixels[:tile.Dx()], tile.Min.X
	var above [tileRuns]spot
	for i := range above {
		above[i] = c.spotAt(left+i*runLength, tile.Min.Y-1)
	}
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		from := c.spotAt(left, y)
		for i, x := 0, 0; x < len(row); i, x = i+1, x+runLength {
			run := row[x:min(x+runLength, len(row))]
			to := c.spotAt(left+x+len(run), y)
			c.fillRun(run, left+x, y, from, to, from.distance(above[i]))
			above[i], from = from, to
		}
		c.shader.pick(row)
		out, backdrop := span(dst, tile, y), c.shader.backdrop(y)[left:][:len(row)]
		for x, colour := range row {
			le.PutUint32(out[4*x:4*x+4:4*x+4], over(colour, backdrop[x]))
		}
	}
}

// distance returns how far apart two spots are along either side of their face, or 0 for different faces.
func (s spot) distance(to spot) float64 {
	if s.face != to.face {
		return 0
	}
	return max(math.Abs(to.u-s.u), math.Abs(to.v-s.v))
}

// fillRun halves a run until each part lies in one face. Stride is how far a pixel is known to reach in it.
func (c *cubeView) fillRun(run []uint64, left, y int, from, to spot, stride float64) {
	switch {
	case from.face == to.face:
		stride = max(stride, from.distance(to)/float64(len(run)))
	case len(run) > 1:
		half := len(run) / 2
		middle := c.spotAt(left+half, y)
		c.fillRun(run[:half], left, y, from, middle, stride)
		c.fillRun(run[half:], left+half, y, middle, to, stride)
		return
	default:
		to = from
	}
	c.sample(run, c.level(from.face, stride), from, to)
}

// level returns the reduction with about one pixel for each of the screen, which neither shimmers nor blurs.
func (c *cubeView) level(face surface.Face, stride float64) *image.NRGBA {
	levels := c.faces[face].Picture.levels
	return levels[min(bits.Len(uint(stride*float64(levels[0].Rect.Dx())/1.4)), len(levels)-1)]
}

// sample fills a run with bilinear samples along a line in one face, in 16.16 fixed point.
func (c *cubeView) sample(run []uint64, level *image.NRGBA, from, to spot) {
	side, pix, stride := min(level.Rect.Dx(), level.Rect.Dy()), level.Pix, level.Stride
	scale, last := float64(side<<16), (side-1)<<16
	x, y := int(from.u*scale)-1<<15, int(from.v*scale)-1<<15
	dx, dy := int((to.u-from.u)*scale/float64(len(run))), int((to.v-from.v)*scale/float64(len(run)))
	solid := c.shader.solid
	endX, endY := x+dx*len(run), y+dy*len(run)
	if min(x, y, endX, endY) >= 0 && max(x, y, endX, endY) < last && bilinear(run, pix, stride, x, y, dx, dy) >= solid {
		return
	}
	// The run touches an edge of the face, or lets the backdrop through.
	for i := range run {
		cx, cy := min(max(x, 0), last), min(max(y, 0), last)
		x, y = x+dx, y+dy
		// Rounding up finds the next pixel only where it has weight, so never past the edge.
		left, right, upper, lower := cx>>16*4, (cx+0xffff)>>16*4, cy>>16*stride, (cy+0xffff)>>16*stride
		p, q := pixelAt(pix, upper+left), pixelAt(pix, upper+right)
		r, s := pixelAt(pix, lower+left), pixelAt(pix, lower+right)
		fx, fy := uint64(cx>>8&255), uint64(cy>>8&255)
		ws := fx * fy >> 8
		wp, wq, wr := 256-fx-fy+ws, fx-ws, fy-ws
		if p&q&r&s >= solid {
			run[i] = div256(spread(p)*wp + spread(q)*wq + spread(r)*wr + spread(s)*ws)
		} else {
			run[i] = div256(weigh(p, wp) + weigh(q, wq) + weigh(r, wr) + weigh(s, ws))
		}
	}
}
