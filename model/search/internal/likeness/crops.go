package likeness

import (
	"math"
	"math/bits"
	"slices"
	"sync"
)

// The range of cells that a query's longer side may cover. It can exceed the view, since a selection is seldom exact.
const fewestCells, mostCells = 8, 19

// stencil is the query's slope bits for one position and pose on a view.
type stencil struct {
	rising, steep slopes
	weight        float32 // turns agreement into standard deviations
	count         int16   // the number of steep slopes
	pose          pose
	left, top     int8 // in half cells
}

// cover is the query's size in a view's cells, and whether it is transposed.
type cover struct {
	width, height int
	swapped       pose
}

// stencils caches a query's stencils for every size, position and pose, in steps of whole or half cells.
type stencils struct {
	query  *Query
	halves bool
	made   [2][mostCells + 1][mostCells + 1]struct {
		once sync.Once
		list []stencil
	}
}

func (all *stencils) covering(c cover) []stencil {
	made := &all.made[c.swapped/swapSides][c.width][c.height]
	made.once.Do(func() {
		rises := all.query.rises(c, all.halves)
		places := func(cells int) int { return 2*max(slopeSide-cells, cells-slopeSide)/rises.step + 1 }
		made.list = make([]stencil, 0, int(swapSides)*places(c.width)*places(c.height))
		for mirror := range swapSides {
			made.list = rises.appendStencils(made.list, c.swapped|mirror)
		}
	})
	return made.list
}

// rises are the query's slopes at every half cell.
type rises struct {
	cover
	step   int // in half cells; positions in between are skipped
	slopes [][2]float32
	least  float32 // the smallest slope whose sign noise will not flip
}

func (q *Query) rises(c cover, halves bool) rises {
	r := rises{cover: c, step: 2, slopes: make([][2]float32, (2*c.width-1)*(2*c.height-1))}
	if halves {
		r.step = 1
	}
	var sizes []float32
	width, height := 1/float64(c.width), 1/float64(c.height)
	for y := 0; y < 2*c.height-1; y += r.step {
		for x := 0; x < 2*c.width-1; x += r.step {
			u, v, rise := float64(x+1)*width/2, float64(y+1)*height/2, &r.slopes[y*(2*c.width-1)+x]
			if c.swapped != 0 {
				*rise = slopesAt(q.luma, v, u, height, width)
				rise[0], rise[1] = rise[1], rise[0]
			} else {
				*rise = slopesAt(q.luma, u, v, width, height)
			}
			sizes = append(sizes, abs32(rise[0]), abs32(rise[1]))
		}
	}
	slices.Sort(sizes)
	r.least = max(sizes[len(sizes)/4], sizes[len(sizes)*9/10]/16, 0.05)
	return r
}

// row returns the slope bits of row y, mirrored as in p, for the even or the odd half cells.
func (r *rises) row(y, odd int, p pose) (rising, steep [2]uint64) {
	columns, signs := 2*r.width-1, [2]float32{1, 1}
	if p&mirrorDown != 0 {
		y, signs[1] = 2*r.height-2-y, -1
	}
	for x := odd; x < columns; x += 2 {
		from := x
		if p&mirrorAcross != 0 {
			from, signs[0] = columns-1-x, -1
		}
		for direction, rise := range r.slopes[y*columns+from] {
			if abs32(rise) > r.least {
				steep[direction] |= 1 << (x / 2)
			}
			if rise*signs[direction] > 0 {
				rising[direction] |= 1 << (x / 2)
			}
		}
	}
	return rising, steep
}

func (r *rises) appendStencils(list []stencil, p pose) []stencil {
	var rising, steep [2 * mostCells][2][2]uint64
	for y := 0; y < 2*r.height-1; y += r.step {
		for odd := 0; odd < 2; odd += r.step {
			rising[y][odd], steep[y][odd] = r.row(y, odd, p)
		}
	}
	roomAcross, roomDown := 2*(slopeSide-r.width), 2*(slopeSide-r.height)
	for top := min(roomDown, 0); top <= max(roomDown, 0); top += r.step {
		for left := min(roomAcross, 0); left <= max(roomAcross, 0); left += r.step {
			s := stencil{pose: p, left: int8(left), top: int8(top)}
			placed := func(row [2]uint64) uint64 {
				const spare = mostCells - slopeSide // keeps the shift from being negative
				shift := (left+1)>>1 + spare
				return row[0]<<shift>>spare&0xFFFF | row[1]<<shift>>spare&0xFFFF<<slopeSide
			}
			for y := max(top+1, 0) / 2; y < slopeSide && 2*y-top < 2*r.height-1; y++ {
				s.rising[y/2] |= placed(rising[2*y-top][left&1]) << (y % 2 * 2 * slopeSide)
				s.steep[y/2] |= placed(steep[2*y-top][left&1]) << (y % 2 * 2 * slopeSide)
			}
			for _, word := range s.steep {
				s.count += int16(bits.OnesCount64(word))
			}
			s.weight = 1 / sqrt32(float32(s.count+1))
			list = append(list, s)
		}
	}
	return list
}

// bestCrop returns the best placing on a view. It tries the query at each size that keeps its aspect ratio, and at full size.
func (all *stencils) bestCrop(v *View) guess {
	counted, best := newTally(v), guess{placing: whole(0)}
	try := func(c cover) {
		if s, merit := counted.best(all.covering(c), best.merit); s != nil {
			w, h := float64(c.width)/slopeSide, float64(c.height)/slopeSide
			place := stretch(w, h, float64(s.left)/(2*slopeSide)+w/2, float64(s.top)/(2*slopeSide)+h/2)
			best = guess{placing{matrix: place.after(s.pose.matrix())}, merit}
		}
	}
	shape := float64(all.query.width) / float64(all.query.height)
	for _, swapped := range []pose{0, swapSides} {
		wide := shape * float64(v.height) / float64(v.width)
		try(cover{slopeSide, slopeSide, swapped})
		for longer := fewestCells; longer <= mostCells; longer++ {
			switch shorter := int(math.Round(float64(longer) * min(wide, 1/wide))); {
			case shorter < 4 || shorter*longer < 56: // too few cells to tell a match from chance
			case wide > 1:
				try(cover{longer, shorter, swapped})
			default:
				try(cover{shorter, longer, swapped})
			}
		}
		shape = 1 / shape
	}
	return best
}
