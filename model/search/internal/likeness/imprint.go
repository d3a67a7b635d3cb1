package likeness

import "math"

// probe is one of a tile's steepest slopes, which the correct shift almost certainly matches.
type probe struct {
	row, turn uint8 // the index in rowPairs, and the bits to rotate right
	falls     int8  // -1 if the slope falls, else 0
}

const probeCount = 16

// imprint is a tile's slopes in one pose.
type imprint struct {
	probes        [probeCount]probe
	rising, steep [tileSide]uint64
}

func imprintsOf(steep []rise) *[poses]imprint {
	all, probes := new([poses]imprint), spreadOut(steep)
	for p := range poses {
		one := &all[p]
		if p&mirrorDown != 0 {
			for y := range tileSide {
				upright := &all[p^mirrorDown]
				one.steep[y], one.rising[y] = upright.steep[tileSide-1-y], upright.rising[tileSide-1-y]^oddBits
			}
		} else {
			for _, r := range steep {
				r = r.posed(p)
				one.steep[r.y] |= 1 << (2*r.x + r.direction)
				one.rising[r.y] |= uint64(^math.Float32bits(r.value)>>31) << (2*r.x + r.direction)
			}
		}
		for i, r := range probes {
			r = r.posed(p)
			one.probes[i] = probe{row: r.direction*2*grainSide + r.y, turn: 2 * r.x}
			if r.value < 0 {
				one.probes[i].falls = -1
			}
		}
	}
	return all
}

func (r rise) posed(p pose) rise {
	if p&swapSides != 0 {
		r.x, r.y, r.direction = r.y, r.x, 1-r.direction
	}
	if p&mirrorAcross != 0 {
		r.x = tileSide - 1 - r.x
	}
	if p&mirrorDown != 0 {
		r.y = tileSide - 1 - r.y
	}
	if p&(mirrorAcross<<r.direction) != 0 {
		r.value = -r.value
	}
	return r
}

// spreadOut picks the probes: steep slopes near the middle of the tile that do not all lie on one edge.
func spreadOut(steep []rise) (probes [probeCount]rise) {
	worth := make([]float32, len(steep))
	const halved = 200 // the squared distance from the middle at which a slope is worth half
	const inLine = 0.8 // the penalty for being on the same line as a chosen probe
	for i, r := range steep {
		x, y := float32(r.x)-tileSide/2, float32(r.y)-tileSide/2
		worth[i] = abs32(r.value) / (1 + (x*x+y*y)/halved)
	}
	// Only the steepest few can be picked.
	few, worths := make([]rise, 0, 4*probeCount), make([]float32, 0, 4*probeCount)
	for _, i := range highest(worth, 4*probeCount) {
		few, worths = append(few, steep[i]), append(worths, worth[i])
	}
	steep, worth = few, worths
	for n := range probes {
		best := 0
		for i := range worth {
			if worth[i] > worth[best] {
				best = i
			}
		}
		probes[n], worth[best] = steep[best], 0
		for i, r := range steep {
			if r.direction != probes[n].direction {
				continue
			}
			apart := [2]int{int(r.x) - int(probes[n].x), int(r.y) - int(probes[n].y)}
			if apart[0]*apart[0]+apart[1]*apart[1] <= 2 && r.value*probes[n].value > 0 {
				worth[i] /= 3
			} else if apart[r.direction] == 0 {
				worth[i] *= inLine
			}
		}
	}
	return probes
}
