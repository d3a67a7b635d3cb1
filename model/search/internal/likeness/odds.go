package likeness

import (
	"math"
	"slices"
	"sort"
)

// odds is the logarithm of how unlikely a try is. It is fixed-point, to keep the millions of sums fast.
type odds int32

const oddsUnit = 64

// Penalties that add to the odds against a try, before scaling by oddsUnit. The first three multiply a difference of logarithms.
const (
	squashOdds    = 2   // for non-square pixels; halved after straightening, which leaves the aspect ratio unknown
	steepnessOdds = 2.5 // for a different contrast
	tintOdds      = 0.7
	poseOdds      = 1.2 // for a rotated or flipped texture; halved after straightening
	seamOdds      = 1.2 // for a texture that does not tile
	slantOdds     = 0.2
)

func oddsOf(value float32) odds { return odds(value * oddsUnit) }

func (a odds) from(b odds) odds { return max(a-b, b-a) }

// traits are the properties of a tile or a view from which the odds are computed.
type traits struct {
	across, down, shape odds
	slanted             uint8 // 1 or 0
}

func newTraits(steepness [2]float32, shape float32) traits {
	across, down := oddsOf(steepnessOdds*steepness[0]), oddsOf(steepnessOdds*steepness[1])
	return traits{across: across, down: down, shape: oddsOf(squashOdds * shape)}
}

func traitsOf(t *tile) traits {
	own := newTraits(t.steepness, t.shape)
	if t.slanted {
		own.slanted = 1
	}
	return own
}

func tintOf(c rgba) [2]float32 {
	over := func(a, b float32) float32 { return float32(math.Log(float64((a + 4) / (b + 4)))) }
	return [2]float32{over(c[0], c[1]), over(c[2], c[1])}
}

// against returns the part of the odds that depends only on the view: its tint, and whether it tiles.
func (w *wall) against(v *View) odds {
	var mean rgba
	for c := range slices.Chunk(v.colours[:colourBytes], 3) {
		mean.add(&rgba{float32(c[0]), float32(c[1]), float32(c[2])}, 1.0/colourCells)
	}
	tint := tintOf(mean)
	base := oddsOf(tintOdds * (abs32(tint[0]-w.tint[0]) + abs32(tint[1]-w.tint[1])))
	if !v.repeats() {
		base += oddsOf(seamOdds)
	}
	return base
}

// tries calls try for each tile and pose whose odds on a view are under a limit.
func (w *wall) tries(v *View, limit odds, try func(t *tile, p pose, against odds)) {
	base, own := w.against(v), newTraits(v.steepness(), float32(math.Log(float64(v.width)/float64(v.height))))
	slant, posed := oddsOf(slantOdds), oddsOf(poseOdds)
	for _, swapped := range []pose{0, swapSides} {
		reach := limit - base - odds(swapped/swapSides)*posed/2
		first := sort.Search(len(w.traits), func(i int) bool { return w.traits[i].across > own.across-reach })
		for i, t := range w.traits[first:] {
			if t.across >= own.across+reach {
				break
			}
			apart := t.across.from(own.across) + t.down.from(own.down) + t.shape.from(own.shape)>>(t.slanted&1)
			if apart >= reach {
				continue
			}
			upright := base + apart + slant*odds(t.slanted)
			if swapped == 0 && upright < limit {
				try(&w.tiles[first+i], 0, upright)
			}
			turned := upright + posed>>t.slanted
			for p := max(swapped, 1); turned < limit && p < swapped+swapSides; p++ {
				try(&w.tiles[first+i], p, turned)
			}
		}
		own = traits{across: own.down, down: own.across, shape: -own.shape}
	}
}
