package encode

import (
	"math/bits"

	"texsmith/codec/bcn/internal/lanes"
	"texsmith/codec/surface"
)

var (
	colourBits   = [4]int{5, 6, 5}
	fourColours  = newGrid(gridSpec{steps: 3, truncates: true, bits: colourBits})
	threeColours = newGrid(gridSpec{steps: 2, truncates: true, bits: colourBits})
)

// allHoles is a BC1 block of transparent pixels.
const allHoles = 0xffffffff_0000_0000

// encodeColour writes BC1 blocks, or the colour half of BC2 or BC3 blocks.
func (e *Encoder) encodeColour(b *batch) {
	plan, planes, set := &e.job.Plan.colour, &e.planes[0], &e.sets[0]
	planes.Order, set.Members = lanes.Every[int32](orderRGB), e.tile.Inside
	e.Split[3](planes, &e.tile)
	e.Select[3](set, planes)

	four, three := &e.challenger.Lines[0], &e.challenger.Lines[1]
	e.fitColour(&task{width: 3, planes: planes, set: set, grid: fourColours, line: four}, &plan.four, solidThirds())
	e.PackColour(&e.packed, four)
	e.putPacked(b, false)

	mayUseThree := e.job.Format == surface.BC1 && plan.threeWithoutHoles
	if !mayUseThree && b.holes == [lanes.Count]uint16{} {
		return
	}
	e.fitColour(&task{width: 3, planes: planes, set: set, grid: threeColours, line: three}, &plan.three, solidHalves())
	for lane, out := range b.out[:b.count] {
		if b.holes[lane] != 0 || mayUseThree && three.Error[lane] < four.Error[lane] {
			e.put(out, packThree(three.Ends[0][lane], three.Ends[1][lane], indices(three, lane), b.holes[lane]))
		}
	}
}

// fitColour also tries the line that best mixes the mean colour, which a fit to nearly equal pixels does not find.
func (e *Encoder) fitColour(t *task, effort *effort, solid *[3]solidTable) {
	*t.line = noLine
	if flat := flatLanes(t.set, e.job.Plan.colour.flatReach); flat != 0 {
		for c := range solid {
			table, from, to := &solid[c], &e.snapped.Ends[0][c], &e.snapped.Ends[1][c]
			for lane, mean := range &t.set.Mean[c] {
				entry := &table[uint8(int32(mean+0.5))]
				from[lane], to[lane] = byteFloats[entry.from], byteFloats[entry.to]
			}
		}
		e.measure(t, &e.snapped, effort)
		for busy := ^flat; busy != 0; busy &= busy - 1 {
			t.line.Error[bits.TrailingZeros8(busy)&7] = lanes.Invalid // or its neighbours would decide what it tries
		}
	}
	e.improve(t, effort)
}

// flatLanes has a bit for each lane whose pixels reach no further than that along their axis.
func flatLanes(set *lanes.Set, most float32) (flat uint8) {
	for lane, reach := range &set.Reach {
		flat |= bit(reach <= most) << lane
	}
	return flat
}

// byteFloats is quicker than a conversion, which waits for its register's last value.
var byteFloats = func() (floats [256]float32) {
	for value := range floats {
		floats[value] = float32(value)
	}
	return floats
}()

func pack565(end int32) uint64 { return uint64(end&0xf8<<8 | end&0xfc00>>5 | end&0xf80000>>19) }

const lowBits = 0x55555555

// packThirds gives every pixel the step next to from, with the greater end first.
// Equal ends would mean three colours to some decoders, so they get index 0.
func packThirds(from, to int32) uint64 {
	switch first, second := pack565(from), pack565(to); {
	case first > second:
		return first | second<<16 | 2*lowBits<<32
	case first < second:
		return second | first<<16 | 3*lowBits<<32
	default:
		return first | second<<16
	}
}

// packThree puts the lesser end first.
func packThree(from, to int32, steps uint64, holes uint16) uint64 {
	first, second := pack565(from), pack565(to)
	if first > second {
		first, second, steps = second, first, 2*eachNibble-steps
	}
	// Steps 0 to 2 are stored as 0, 2, 1, and a hole as 3.
	codes := squeeze(steps|3*spread(holes), 2)
	return first | second<<16 | (codes>>1&lowBits|codes&lowBits<<1)<<32
}
