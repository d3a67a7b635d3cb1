package likeness

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// The scales that are tried, as the number of texture repeats along a side of the query.
const (
	fewestRepeats, mostRepeats = 0.17, 5.0
	repeatStep                 = 1.1
	fewestPixels               = 12 // in one repeat
	// mostSquash limits the aspect ratio of a repeat on the screen.
	mostSquash = 4.3
)

// Trying every tile in every pose on every view would be too slow. Each try gets odds against it, and a search makes only
// the likeliest mostTries, however many views there are.
const mostTries = 900_000

// wall is the query treated as part of a tiled wall or floor.
type wall struct {
	tiles  []tile
	traits []traits // one for each tile; both are sorted by horizontal steepness
	tint   [2]float32
	// limit is the odds below which a try is made.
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
				// Offset similar tiles by half a cell, so that one of them lines up with the view's cells.
				n := len(tiles)
				onto := stretch(across, down, float64(n%2)/2/grainSide, float64(n/2%2)/2/grainSide).after(straight)
				tiles = append(tiles, tile{onto: onto, shape: float32(shape), slanted: straight != identity})
			}
		}
	}
	return tiles
}

// setLimit sets the limit that gives about mostTries tries, estimated from a sample of the views.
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

// bestFit tries the likely tiles on a view at every shift, and returns the best guess.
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
