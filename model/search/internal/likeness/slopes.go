package likeness

import "slices"

// The first pass for crops compares only the sign of the brightness gradient, one bit for each cell and direction. That
// ignores lighting, and takes a few instructions for each position.
const (
	slopeSide  = 16
	slopeWords = slopeSide / 2
	slopeBytes = 8 * slopeWords
)

// slopes has two rows in each word. A row has 16 horizontal bits and 16 vertical bits.
type slopes [slopeWords]uint64

func (s *slopes) set(x, y, direction int) { s[y/2] |= 1 << (y%2*2*slopeSide + direction*slopeSide + x) }

// slopesAt returns the horizontal and vertical slopes over a cell and half of each neighbour. The cell's centre and size
// run from 0 to 1. Both slopes are 0 if too little of the cell is in the picture.
func slopesAt(a areas, u, v, width, height float64) (rise [2]float32) {
	left, top, right, bottom := max(u-width, 0), max(v-height, 0), min(u+width, 1), min(v+height, 1)
	if min(u-left, right-u) < width*0.49 || min(v-top, bottom-v) < height*0.49 {
		return rise
	}
	upper, lower := max(v-height*0.75, 0), min(v+height*0.75, 1)
	before, after := max(u-width*0.75, 0), min(u+width*0.75, 1)
	return [2]float32{
		a.mean(u, upper, right, lower) - a.mean(left, upper, u, lower),
		a.mean(before, v, after, bottom) - a.mean(before, top, after, v),
	}
}

func appendSlopes(data []byte, g grid) []byte {
	var rising slopes
	a := areasOf(g)
	for y := range slopeSide {
		for x := range slopeSide {
			u, v := (float64(x)+0.5)/slopeSide, (float64(y)+0.5)/slopeSide
			for direction, rise := range slopesAt(a, u, v, 1.0/slopeSide, 1.0/slopeSide) {
				if rise > 0.01 {
					rising.set(x, y, direction)
				}
			}
		}
	}
	for _, word := range rising {
		data = le.AppendUint64(data, word)
	}
	return data
}

// tally holds the slopes of a view's brightness and alpha, and scratch buffers for counting.
type tally struct {
	planes   [2]slopes
	hasHoles bool
	counts   [2][256]uint16
}

func newTally(v *View) *tally {
	t := &tally{hasHoles: v.hasHoles()}
	for i := range len(v.slopes) / 8 {
		t.planes[i/slopeWords][i%slopeWords] = le.Uint64(v.slopes[8*i:])
	}
	return t
}

// best returns the stencil whose agreement is furthest above chance, or nil if none is above merit.
func (t *tally) best(list []stencil, merit float32) (best *stencil, _ float32) {
	for some := range slices.Chunk(list, len(t.counts[0])) {
		kernels.countDiffering(t.counts[0][:], some, &t.planes[0])
		if t.hasHoles {
			kernels.countDiffering(t.counts[1][:], some, &t.planes[1])
		}
		for i, differing := range t.counts[0][:len(some)] {
			s := &some[i]
			agreement := int(s.count) - 2*int(differing)
			if t.hasHoles {
				// The background may be darker or brighter than the picture, so the outline counts with either sign.
				outline := int(s.count) - 2*int(t.counts[1][i])
				outline = max(outline, -outline)
				agreement = max(agreement, outline, (agreement+outline)*21>>5)
			}
			if float32(agreement)*s.weight > merit {
				best, merit = s, float32(agreement)*s.weight
			}
		}
	}
	return best, merit
}
