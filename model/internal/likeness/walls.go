package likeness

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"
)

// The scales that are tried, in repeats along a side of the query.
const (
	fewestRepeats, mostRepeats = 0.17, 5.0
	repeatStep                 = 1.1
	fewestPixels               = 12 // of a repeat
	// mostSquash bounds how far from square a repeat looks on the screen.
	mostSquash = 4.3
)

// There is no time for every tile in every pose on every view. Each such try has odds against it, and a search
// makes the likeliest mostTries of them, however many views there are.
const mostTries = 1_000_000

// What adds to the logarithm of those odds.
const (
	squashOdds        = 2   // for pixels that do not look square
	slantedSquashOdds = 1   // the same once straightened, which leaves the proportions open
	steepnessOdds     = 2.5 // for another contrast
	tintOdds          = 0.7
	poseOdds          = 1.2 // for a texture that is not upright
	seamOdds          = 1.2 // for one that does not repeat
	slantOdds         = 0.2
	// oddsCost is what they then take from a guess's merit.
	oddsCost = 0.03
)

// wall is the query taken for a part of a wall or a floor.
type wall struct {
	tiles []tile
	tint  [2]float32
	// limit is the odds up to which a try is made.
	limit float32
}

func newWall(ctx context.Context, q *Query, views []*View) (*wall, error) {
	w := &wall{tiles: q.appendTiles(nil, identity), tint: tintOf(coarser(q.colours, queryColourSide, 1)[0])}
	around := q.luma.resized(lumaSide, lumaSide).blurred(lumaSide / 8).blurred(lumaSide / 8)
	if straight, differs := straightening(q.relief(around)); differs {
		w.tiles = q.appendTiles(w.tiles, straight)
	}
	err := inBatches(ctx, len(w.tiles), func(i int) { w.tiles[i].cut(q.luma, around) })
	w.tiles = slices.DeleteFunc(w.tiles, func(t tile) bool { return t.count == 0 })
	slices.SortStableFunc(w.tiles, func(a, b tile) int { return cmp.Compare(a.steepness[0], b.steepness[0]) })
	w.setLimit(views)
	return w, err
}

func (q *Query) appendTiles(tiles []tile, straight matrix) []tile {
	back := straight.inverse()
	pixels := func(u, v float64) float64 {
		return math.Hypot(u*float64(q.width), v*float64(q.height)) / math.Abs(back[8])
	}
	width, height := pixels(back[0], back[3]), pixels(back[1], back[4])
	for across := fewestRepeats; across < min(mostRepeats, width/fewestPixels); across *= repeatStep {
		for down := fewestRepeats; down < min(mostRepeats, height/fewestPixels); down *= repeatStep {
			if shape := math.Log(width / across / (height / down)); math.Abs(shape) < math.Log(mostSquash) {
				// Like tiles are cut half a cell apart, so that one of them is near the view's cells.
				n := len(tiles)
				onto := stretch(across, down, float64(n%2)/2/grainSide, float64(n/2%2)/2/grainSide).after(straight)
				tiles = append(tiles, tile{onto: onto, shape: float32(shape), slanted: straight != identity})
			}
		}
	}
	return tiles
}

func tintOf(c rgba) [2]float32 {
	over := func(a, b float32) float32 { return float32(math.Log(float64((a + 4) / (b + 4)))) }
	return [2]float32{over(c[0], c[1]), over(c[2], c[1])}
}

// tries calls try for each tile and pose whose odds against it on a view, as a logarithm, are under a limit.
func (w *wall) tries(v *View, limit float32, try func(t *tile, p pose, odds float32)) {
	var mean rgba
	for c := range slices.Chunk(v.colours, 3) {
		mean.add(&rgba{float32(c[0]), float32(c[1]), float32(c[2])}, 3/float32(len(v.colours)))
	}
	tint := tintOf(mean)
	base := tintOdds * (abs32(tint[0]-w.tint[0]) + abs32(tint[1]-w.tint[1]))
	if !v.repeats() {
		base += seamOdds
	}
	shape, steep := float32(math.Log(float64(v.width)/float64(v.height))), v.steepness()
	for _, swapped := range []pose{0, swapSides} {
		reach := (limit - base - float32(swapped/swapSides)*poseOdds/2) / steepnessOdds
		first := sort.Search(len(w.tiles), func(i int) bool { return w.tiles[i].steepness[0] > steep[0]-reach })
		for i := first; i < len(w.tiles) && w.tiles[i].steepness[0] < steep[0]+reach; i++ {
			t := &w.tiles[i]
			odds := base + steepnessOdds*(abs32(t.steepness[0]-steep[0])+abs32(t.steepness[1]-steep[1]))
			if odds >= limit {
				continue
			}
			posed := float32(poseOdds)
			if t.slanted {
				odds, posed = odds+slantOdds+slantedSquashOdds*abs32(t.shape-shape), posed/2
			} else {
				odds += squashOdds * abs32(t.shape-shape)
			}
			for p := swapped; p < swapped+swapSides; p++ {
				own := odds
				if p != 0 {
					own += posed
				}
				if own >= limit {
					break
				}
				try(t, p, own)
			}
		}
		shape, steep = -shape, [2]float32{steep[1], steep[0]}
	}
}

// setLimit counts the tries on a sample of the views.
func (w *wall) setLimit(views []*View) {
	const sampled, highest, steps = 200, 8, 400
	var counts [steps + 1]int
	every := len(views)/sampled + 1
	for i := 0; i < len(views); i += every {
		w.tries(views[i], highest, func(_ *tile, _ pose, odds float32) { counts[int(odds*steps/highest)] += every })
	}
	total := 0
	for step, count := range counts {
		if total += count; total > mostTries {
			break
		}
		w.limit = float32(step+1) * highest / steps
	}
}

// bestFit tries tiles on a view at every shift.
func (w *wall) bestFit(v *View) (best guess) {
	var g grain
	g.load(v)
	w.tries(v, w.limit, func(t *tile, p pose, odds float32) {
		differing, x, y := g.bestShift(&t.imprints()[p])
		if merit := (t.count - 2*float32(differing)) * t.weight * (1 - oddsCost*odds); merit > best.merit {
			const middle = tileSide/2 + 1 // a slope lies at the far corner of its cell
			shift := stretch(1, 1, float64(x+middle)/grainSide, float64(y+middle)/grainSide)
			best = guess{placing{shift.after(p.matrix()).after(t.onto), true}, merit}
		}
	})
	return best
}
