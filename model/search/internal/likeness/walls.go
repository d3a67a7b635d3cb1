package likeness

import (
	"cmp"
	"context"
	"math"
	"slices"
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
const mostTries = 900_000

// wall is the query taken for a part of a wall or a floor.
type wall struct {
	tiles  []tile
	traits []traits // of the tiles, in order of their steepness across
	tint   [2]float32
	// limit is the odds up to which a try is made.
	limit odds
}

func newWall(ctx context.Context, q *Query, views []*View) (*wall, error) {
	w := &wall{tiles: q.appendTiles(nil, identity), tint: tintOf(coarser(q.colours, queryColourSide, 1)[0])}
	around := q.luma.resized(lumaSide, lumaSide).blurred(lumaSide / 8).blurred(lumaSide / 8)
	straight, err := straightening(ctx, q.relief(around))
	if err != nil {
		return nil, err
	}
	if straight != identity {
		w.tiles = q.appendTiles(w.tiles, straight)
	}
	err = inBatches(ctx, len(w.tiles), func(i int) { w.tiles[i].cut(q.luma, around) })
	w.tiles = slices.DeleteFunc(w.tiles, func(t tile) bool { return t.count == 0 })
	slices.SortStableFunc(w.tiles, func(a, b tile) int { return cmp.Compare(a.steepness[0], b.steepness[0]) })
	for i := range w.tiles {
		w.traits = append(w.traits, traitsOf(&w.tiles[i]))
	}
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

// setLimit counts the tries on a sample of the views.
func (w *wall) setLimit(views []*View) {
	const sampled, highest = 100, 8 * oddsUnit
	var counts [highest]int
	every := len(views)/sampled + 1
	for i := 0; i < len(views); i += every {
		w.tries(views[i], highest, func(_ *tile, _ pose, against odds) { counts[against] += every })
	}
	for total := 0; w.limit < highest && total+counts[w.limit] <= mostTries; w.limit++ {
		total += counts[w.limit]
	}
}

// bestFit tries tiles on a view at every shift.
func (w *wall) bestFit(v *View) (best guess) {
	const oddsCost = 0.03 / oddsUnit
	var g grain
	g.load(v)
	w.tries(v, w.limit, func(t *tile, p pose, against odds) {
		differing, x, y := g.bestShift(&t.imprints()[p])
		if merit := (t.count - 2*float32(differing)) * t.weight * (1 - oddsCost*float32(against)); merit > best.merit {
			const middle = tileSide/2 + 1 // a slope lies at the far corner of its cell
			shift := stretch(1, 1, float64(x+middle)/grainSide, float64(y+middle)/grainSide)
			best = guess{placing{shift.after(p.matrix()).after(t.onto), true}, merit}
		}
	})
	return best
}
