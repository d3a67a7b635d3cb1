package likeness

import (
	"math"
	"math/bits"
)

// Walls are also matched by slopes, at twice the resolution of crops and wrapping around the view's edges.
const (
	grainSide = 32
	// A view's grain is one word for each row, its horizontal and vertical steepness, and whether it tiles.
	grainBytes = 8*grainSide + 3
	// steepnessUnit is the quantisation step of a stored steepness logarithm.
	steepnessUnit = 1.0 / 24
	oddBits       = 0xAAAAAAAAAAAAAAAA
)

// riseBetween returns the horizontal and vertical slopes at the point where four cells meet.
func riseBetween(upperLeft, upperRight, lowerLeft, lowerRight float32) [2]float32 {
	return [2]float32{upperRight + lowerRight - upperLeft - lowerLeft, lowerLeft + lowerRight - upperLeft - upperRight}
}

// steepness accumulates slopes relative to the brightness, so that lighting does not affect it.
type steepness struct {
	sums  [2]float32
	count float32
}

func (s *steepness) add(rise [2]float32, brightness float32) {
	s.sums[0] += abs32(rise[0]) / (brightness + 4)
	s.sums[1] += abs32(rise[1]) / (brightness + 4)
	s.count++
}

func (s *steepness) logarithms() (logs [2]float32) {
	for i, sum := range s.sums {
		logs[i] = float32(math.Log(1 + 100*float64(sum/max(s.count, 1))))
	}
	return logs
}

// grainOf encodes a grain. Each cell has two bits in its row's word: whether the brightness rises to the right, and downwards.
func grainOf(g grid) (data []byte) {
	var steep steepness
	around := g.blurred(4)
	at := func(x, y int) float32 { return g.values[y%grainSide*grainSide+x%grainSide] }
	for y := range grainSide {
		var word uint64
		for x := range grainSide {
			rises := riseBetween(at(x, y), at(x+1, y), at(x, y+1), at(x+1, y+1))
			steep.add(rises, around.values[y*grainSide+x])
			for direction, rise := range rises {
				if rise > 0.01 {
					word |= 1 << (2*x + direction)
				}
			}
		}
		data = le.AppendUint64(data, word)
	}
	logs, seamless := steep.logarithms(), byte(0)
	if repeats(g, 1, grainSide) || repeats(g, grainSide, 1) {
		seamless = 1
	}
	return append(data, toByte(logs[0]/steepnessUnit), toByte(logs[1]/steepnessUnit), seamless)
}

// repeats reports whether a picture tiles in one direction: its two edges have detail, and join as smoothly as its interior.
func repeats(g grid, across, along int) bool {
	gap := func(from, to int) (sum float32) {
		for i := range grainSide {
			sum += abs32(g.values[from*across+i*along] - g.values[to*across+i*along])
		}
		return sum
	}
	const last = grainSide - 1
	within := max(gap(0, 1), gap(last-1, last))
	return within > grainSide/4 && gap(0, last) < 1.5*max(within, gap(last/2, last/2+1))
}

func (v *View) steepness() [2]float32 {
	return [2]float32{float32(v.grain[8*grainSide]) * steepnessUnit, float32(v.grain[8*grainSide+1]) * steepnessUnit}
}

func (v *View) repeats() bool { return v.grain[8*grainSide+2] != 0 }

// rowPairs has, for each direction, a row in the even bits and the one half a side further down in the odd bits.
type rowPairs [2 * 2 * grainSide]uint64

// grain is a view's slopes, laid out for trying many shifts at once. The rows are stored twice, to avoid wrapping indexes.
type grain struct {
	rows  [2 * grainSide]uint64
	pairs rowPairs
	found shifts
}

func (g *grain) load(v *View) {
	for y := range g.rows {
		g.rows[y] = le.Uint64(v.grain[y%grainSide*8:])
	}
	for y, upper := range &g.rows {
		lower := g.rows[(y+grainSide/2)%grainSide]
		g.pairs[y], g.pairs[2*grainSide+y] = upper&^oddBits|lower<<1&oddBits, upper&oddBits>>1|lower&oddBits
	}
}

// bestShift returns the shift at which the fewest of an imprint's slopes differ, among those where at most one probe differs.
func (g *grain) bestShift(p *imprint) (fewest, atX, atY int) {
	fewest = math.MaxInt
	if !kernels.probeShifts(&g.found, &g.pairs, &p.probes) {
		return fewest, 0, 0
	}
	const mostInRow = 3 // stripes match at every shift along them
	for top, passed := range &g.found.one {
		if passed == 0 {
			continue
		}
		if bits.OnesCount64(passed) > mostInRow {
			passed = g.found.none[top]
		}
		for tried := 0; passed != 0 && tried < mostInRow; tried, passed = tried+1, passed&(passed-1) {
			bit := bits.TrailingZeros64(passed)
			x, y := bit/2, top+bit%2*grainSide/2
			if differing := g.differing(p, x, y); differing < fewest {
				fewest, atX, atY = differing, x, y
			}
		}
	}
	return fewest, atX, atY
}

func (g *grain) differing(p *imprint, x, y int) (count int) {
	for i, row := range (*[tileSide]uint64)(g.rows[y:]) {
		count += bits.OnesCount64((bits.RotateLeft64(row, -2*x) ^ p.rising[i]) & p.steep[i])
	}
	return count
}
