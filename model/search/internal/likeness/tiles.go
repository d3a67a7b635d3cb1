package likeness

import (
	"math"
	"sync"
)

// A wall shows its texture at an unknown scale on each axis. A tile is the middle of the query, resampled to a view's
// cells for one guess at those scales. Beyond tileSide cells, an error in the guess would spoil the match.
const tileSide = 23

type tile struct {
	onto    matrix  // maps the query to texture repeats
	shape   float32 // the logarithm of a repeat's width over its height, on the screen
	slanted bool

	steepness [2]float32
	// count is the number of steep slopes, and weight turns their agreement into standard deviations.
	count, weight float32
	imprints      func() *[poses]imprint
}

// rise is one slope of a tile.
type rise struct {
	x, y, direction uint8
	value           float32
}

// cut samples the tile from the query. It leaves count at 0 if there is too little detail.
func (t *tile) cut(luma areas, around grid) {
	const side, cell = tileSide + 1, 1.0 / grainSide
	back := t.onto.inverse()
	u0, v0 := back.at(cell, 0)
	u1, v1 := back.at(0, cell)
	halfWidth, halfHeight := math.Hypot(u0, u1)/2, math.Hypot(v0, v1)/2
	var cells, light [side][side]float32 // light is 0 outside the query
	for y := range side {
		for x := range side {
			u, v := back.at((float64(x)-tileSide/2.0)*cell, (float64(y)-tileSide/2.0)*cell)
			if u, v = u+0.5, v+0.5; min(u, 1-u) > halfWidth/2 && min(v, 1-v) > halfHeight/2 {
				cells[y][x] = luma.mean(max(u-halfWidth, 0), max(v-halfHeight, 0), min(u+halfWidth, 1), min(v+halfHeight, 1))
				light[y][x] = 0.01 + around.values[int(v*float64(around.height))*around.width+int(u*float64(around.width))]
				cells[y][x] *= 100 / (light[y][x] + 4)
			}
		}
	}
	var steep steepness
	rises := make([]rise, 0, 2*tileSide*tileSide)
	for y := range uint8(tileSide) {
		for x := range uint8(tileSide) {
			if light[y][x]*light[y][x+1]*light[y+1][x]*light[y+1][x+1] > 0 {
				both := riseBetween(cells[y][x], cells[y][x+1], cells[y+1][x], cells[y+1][x+1])
				steep.add(both, 100-4)
				rises = append(rises, rise{x, y, 0, both[0]}, rise{x, y, 1, both[1]})
			}
		}
	}
	t.steepness = steep.logarithms()
	t.keepSteep(rises, 0.35*100*(steep.sums[0]+steep.sums[1])/float32(len(rises)))
}

func (t *tile) keepSteep(rises []rise, least float32) {
	var signs [2][tileSide + 1][tileSide + 1]bool
	for _, r := range rises {
		signs[r.direction][r.y][r.x] = r.value > 0
	}
	var changes [2]float32
	steep := rises[:0]
	for _, r := range rises {
		if abs32(r.value) > least {
			steep = append(steep, r)
			for i, next := range [2]bool{signs[r.direction][r.y][r.x+1], signs[r.direction][r.y+1][r.x]} {
				if next != (r.value > 0) {
					changes[i]++
				}
			}
		}
	}
	const fewestSlopes = 60
	if len(steep) < fewestSlopes {
		return
	}
	// In a blur or along a stripe, neighbouring slopes are correlated, so their agreement counts for less.
	t.count = float32(len(steep))
	t.weight = float32(math.Pow(float64(changes[0]*changes[1]/(t.count*t.count)), 0.4)) / sqrt32(t.count)
	t.imprints = sync.OnceValue(func() *[poses]imprint { return imprintsOf(steep) })
}
