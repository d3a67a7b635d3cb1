package encode

import "texsmith/codec/bcn/internal/lanes"

var (
	eightAlphas = newGrid(gridSpec{steps: 7, truncates: true, bits: [4]int{8}})
	sixAlphas   = newGrid(gridSpec{steps: 5, truncates: true, bits: [4]int{8}})
)

// encodeAlpha writes the alpha half of BC3 blocks. A block either has a line of eight values, or one of six beside
// 0 and 255. For the second kind, pixels within each of the plan's margins of those two are left off the line.
func (e *Encoder) encodeAlpha(b *batch) {
	plan, planes, set := &e.job.Plan.alpha, &e.planes[0], &e.sets[0]
	planes.Order = lanes.Every[int32](orderAlpha)
	e.Split[1](planes, &e.tile)
	line := &e.challenger.Lines[0]
	fit := func(members *lanes.Ints, grid *lanes.Grid) {
		set.Members, *line = *members, noLine
		e.Select[1](set, planes)
		t := task{width: 1, planes: planes, set: set, grid: grid, line: line}
		e.improve(&t, &plan.effort)
	}
	fit(&e.tile.Inside, eightAlphas)
	least := line.Error
	for lane := range b.count {
		e.putAlpha(b.out[lane], packEight(line.Ends[0][lane], line.Ends[1][lane], indices(line, lane)))
	}
	for _, margin := range plan.margins {
		e.opacity.Margin = lanes.Every(margin)
		e.Survey(&e.opacity, planes, &e.tile)
		middle, high := &e.opacity.Middle, &e.opacity.High
		if *middle == e.tile.Inside {
			continue
		}
		fit(middle, sixAlphas)
		for lane := range b.count {
			if err := line.Error[lane] + e.opacity.Loss[lane]; err < least[lane] && middle[lane] != e.tile.Inside[lane] {
				least[lane] = err
				packed := packSix(line.Ends[0][lane], line.Ends[1][lane], indices(line, lane), uint16(middle[lane]), uint16(high[lane]))
				e.putAlpha(b.out[lane], packed)
			}
		}
	}
}

// packEight puts the greater end first. Equal ends mean the other kind of block, where index 0 is the same.
func packEight(from, to int32, steps uint64) uint64 {
	if from < to {
		from, to, steps = to, from, 7*eachNibble-steps
	}
	if from == to {
		steps = 0
	}
	return uint64(from|to<<8) | squeeze(alphaCodes(steps, 7), 3)<<16
}

// packSix puts the lesser end first. Pixels off the line get 6, which is alpha 0, or if they are high 7.
func packSix(from, to int32, steps uint64, middle, high uint16) uint64 {
	if from > to {
		from, to, steps = to, from, 5*eachNibble-steps
	}
	codes := alphaCodes(steps, 5)&(15*spread(middle)) | 6*spread(^middle) | spread(high)
	return uint64(from|to<<8) | squeeze(codes, 3)<<16
}

// alphaCodes renumbers sixteen steps: the first stays 0, the last becomes 1, and those between count from 2.
func alphaCodes(steps, last uint64) uint64 {
	notFirst := (steps + 7*eachNibble) >> 3 & eachNibble
	isLast := (steps + (8-last)*eachNibble) >> 3 & eachNibble
	return steps + notFirst - last*isLast
}
