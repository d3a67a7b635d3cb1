package encode

import (
	"texsmith/codec/bcn/internal/lanes"
	"texsmith/codec/surface"
)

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

// addChannels takes a block of BC4 or BC5. They store red, and then green, as BC3 stores alpha.
func (e *Encoder) addChannels(block Block, varying, every uint32) {
	for channel := range e.job.Format.BlockBytes() / 8 {
		if byte(varying>>(8*channel)) == 0 {
			e.putAlpha(block.Out, solidChannel(byte(every>>(8*channel))))
		} else {
			e.enqueue(channel, block)
		}
		block.Out += 8
	}
}

func solidChannel(value byte) uint64 { return uint64(value) * 0x101 }

func (e *Encoder) putAlpha(out int, packed uint64) {
	if e.job.Format == surface.BC4S || e.job.Format == surface.BC5S {
		packed = signed(packed)
	}
	e.put(out, packed)
}

// signed moves a line's ends from 0..255 to -127..127. There is one value fewer, so 127 and 128 both become zero.
func signed(packed uint64) uint64 {
	end := func(value byte) int8 { return int8((int(value)*254+127)/255 - 127) }
	first, second, codes := end(byte(packed)), end(byte(packed>>8)), packed>>16
	if first == second && byte(packed) > byte(packed>>8) {
		codes = 0 // equal ends make the other kind of block, whose last codes mean -1 and 1
	}
	return uint64(uint8(first)) | uint64(uint8(second))<<8 | codes<<16
}

const eachNibble = 0x1111111111111111

// indices returns a lane's sixteen indices, four bits each.
func indices(line *lanes.Line, lane int) uint64 {
	return uint64(uint32(line.Indices[0][lane])) | uint64(line.Indices[1][lane])<<32
}

// squeeze packs sixteen nibbles, each under 2^size, into size bits each.
func squeeze(nibbles uint64, size uint) uint64 {
	size &= 7
	x := nibbles&0x0f0f0f0f0f0f0f0f | nibbles>>4&0x0f0f0f0f0f0f0f0f<<size
	x = x&0x00ff00ff00ff00ff | x>>8&0x00ff00ff00ff00ff<<(2*size)
	x = x&0x0000ffff0000ffff | x>>16&0x0000ffff0000ffff<<(4*size)
	return x&0xffffffff | x>>32<<(8*size)
}

// spread turns a bit for each pixel into a nibble of 0 or 1.
func spread(pixels uint16) uint64 {
	x := uint64(pixels)
	x = (x | x<<24) & 0x000000ff000000ff
	x = (x | x<<12) & 0x000f000f000f000f
	x = (x | x<<6) & 0x0303030303030303
	return (x | x<<3) & eachNibble
}
