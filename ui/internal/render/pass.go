package render

import "image"

// sharpFrom is the magnification from which pixels have hard edges. Below it, hard edges
// would make them visibly uneven, so a screen pixel on an edge takes a share of both sides.
const sharpFrom = 4

// tap gives one pixel of the screen as three neighbours in a level, with weights that add up to 256.
type tap struct {
	first   int32
	weights [3]uint16
}

// axis maps screen pixels to a level's along one direction.
type axis struct {
	length, count int // the source's extent on the screen and in its own pixels
	origin, shift int // where the level starts in the source, and how often it is halved
	limit         int // the level's pixels
	smooth, wraps bool
}

// index returns the level's pixel for one that may lie past its end.
func (a axis) index(at int) int {
	if a.wraps {
		return at % a.limit
	}
	return min(at, a.limit-1)
}

// tap weighs the level's pixels by how much of the screen's pixel each covers, which keeps
// fine patterns from shimmering as they move.
func (a axis) tap(at int) tap {
	if a.wraps {
		at = (at%a.length + a.length) % a.length
	}
	// In these units a screen pixel is count long, and a pixel of the level is size long.
	from, size := at*a.count-a.origin*a.length, a.length<<a.shift
	switch {
	case a.smooth && size > a.count:
		middle := (2*from + a.count - size) * 128
		if a.wraps {
			middle += 256 * size * a.limit
		}
		middle = (max(middle, 0) + size/2) / size
		return tap{int32(a.index(middle >> 8)), [3]uint16{uint16(256 - middle&255), uint16(middle & 255)}}
	case a.length >= sharpFrom*a.count:
		return tap{int32(min((nearest(at, a.length, a.count)-a.origin)>>a.shift, a.limit-1)), [3]uint16{256}}
	}
	t := tap{first: int32(min(from/size, a.limit-1))}
	given := 0
	for i := range t.weights {
		end, upTo := int(t.first)+i+1, 256
		if i < 2 && end < a.limit {
			upTo = min(((end*size-from)*256+a.count/2)/a.count, 256)
		}
		t.weights[i], given = uint16(upTo-given), upTo
	}
	return t
}

// pass draws one picture into one area of the screen.
type pass struct {
	level       *image.NRGBA
	shader      *shader
	area        image.Rectangle
	top         int // of the whole source on the screen
	down        axis
	left, width int // the columns of the level that are read; taps count from the first
	columns     []tap
	sharp       bool // each column is one pixel of the level
}

func newPass(picture *Picture, layer Layer, place, area image.Rectangle, s *shader, smooth bool) pass {
	n := min(max(levelFor(layer.Size, place)-picture.shift, 0), len(picture.levels)-1)
	level, shift := picture.levels[n], picture.shift+n
	wraps := layer.Tiles && picture.area.Size() == layer.Size && (smooth || !area.In(place))
	p := pass{level: level, shader: s, area: area, top: place.Min.Y, width: level.Rect.Dx(), columns: make([]tap, area.Dx()), sharp: true}
	p.down = axis{place.Dy(), layer.Size.Y, picture.area.Min.Y, shift, level.Rect.Dy(), smooth, wraps}
	across := axis{place.Dx(), layer.Size.X, picture.area.Min.X, shift, level.Rect.Dx(), smooth, wraps}
	if !wraps {
		p.left = int(across.tap(area.Min.X - place.Min.X).first)
		p.width = min(int(across.tap(area.Max.X-1-place.Min.X).first)+3, p.width) - p.left
	}
	for i := range p.columns {
		p.columns[i] = across.tap(area.Min.X - place.Min.X + i)
		p.sharp = p.sharp && p.columns[i].weights[0] == 256
		p.columns[i].first -= int32(p.left)
	}
	return p
}

// draw needs room in sums for two pixels past its width.
func (p *pass) draw(dst *image.RGBA, band image.Rectangle, sums []uint64) {
	area := p.area.Intersect(band)
	var last tap
	for y := area.Min.Y; y < area.Max.Y; y++ {
		rows := p.down.tap(y - p.top)
		if rows == last && y%p.shader.square != 0 {
			copy(span(dst, area, y), span(dst, area, y-1))
			continue
		}
		last = rows
		p.blendRows(sums[:p.width], rows)
		if sums[p.width] = sums[p.width-1]; p.down.wraps {
			sums[p.width] = sums[0]
		}
		if backdrop := p.shader.backdrop(y)[area.Min.X:]; p.sharp {
			copyColumns(span(dst, area, y), sums, p.columns, backdrop)
		} else {
			blendColumns(span(dst, area, y), sums, p.columns, backdrop)
		}
	}
}

// blendRows mixes up to three rows of the level into one of picked pixels.
func (p *pass) blendRows(out []uint64, rows tap) {
	var from [3][]byte
	for i := range from {
		from[i] = rowOf(p.level, p.down.index(int(rows.first)+i))[4*p.left:][:4*len(out)]
	}
	mix(out, mixStart(out, from, rows.weights, p.shader.solid), from, rows.weights, p.shader.solid)
	p.shader.pick(out)
}

// mix fills out from start on.
func mix(out []uint64, start int, rows [3][]byte, weights [3]uint16, solid uint32) {
	w0, w1, w2 := uint64(weights[0]), uint64(weights[1]), uint64(weights[2])
	for x := start; x < len(out); x++ {
		if a, b, c := pixelAt(rows[0], 4*x), pixelAt(rows[1], 4*x), pixelAt(rows[2], 4*x); a&b&c >= solid {
			out[x] = div256(spread(a)*w0 + spread(b)*w1 + spread(c)*w2)
		} else {
			out[x] = div256(weigh(a, w0) + weigh(b, w1) + weigh(c, w2))
		}
	}
}

func copyColumns(dst []byte, row []uint64, columns []tap, backdrop []uint64) {
	backdrop = backdrop[:len(columns)]
	for x := range columns {
		le.PutUint32(dst[4*x:4*x+4:4*x+4], over(row[columns[x].first], backdrop[x]))
	}
}

func blendColumns(dst []byte, row []uint64, columns []tap, backdrop []uint64) {
	backdrop = backdrop[:len(columns)]
	for x := range columns {
		t := &columns[x]
		from := (*[3]uint64)(row[t.first : int(t.first)+3])
		c := div256(from[0]*uint64(t.weights[0]) + from[1]*uint64(t.weights[1]) + from[2]*uint64(t.weights[2]))
		le.PutUint32(dst[4*x:4*x+4:4*x+4], over(c, backdrop[x]))
	}
}
