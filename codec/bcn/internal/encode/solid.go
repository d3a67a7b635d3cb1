package encode

import (
	"sync"

	"texsmith/codec/internal/bptc"
	"texsmith/codec/surface"
)

// solidTable gives, for each value of a channel, the ends whose first step comes closest to it.
type solidTable [256]struct{ from, to, miss uint8 }

// newSolidTable prefers ends that lie close together, on which GPUs that mix differently agree best.
func newSolidTable(bits int, mix func(from, to int) int) (table solidTable) {
	var reached [256]bool
	for gap := range 1 << bits {
		for low := range 1<<bits - gap {
			a, b := widen(low, bits), widen(low+gap, bits)
			for _, ends := range [2][2]int{{a, b}, {b, a}} {
				if value := mix(ends[0], ends[1]); !reached[value] {
					reached[value], table[value].from, table[value].to = true, uint8(ends[0]), uint8(ends[1])
				}
			}
		}
	}
	for value := range table {
		for miss := 1; !reached[value] && table[value].miss == 0; miss++ {
			for _, near := range [2]int{max(value-miss, 0), min(value+miss, 255)} {
				if reached[near] {
					table[value] = table[near]
					table[value].miss = uint8(miss)
				}
			}
		}
	}
	return table
}

func solid565(mix func(from, to int) int) func() *[3]solidTable {
	return sync.OnceValue(func() *[3]solidTable {
		five := newSolidTable(5, mix)
		return &[3]solidTable{five, newSolidTable(6, mix), five}
	})
}

var (
	solidThirds = solid565(func(from, to int) int { return (2*from + to) / 3 })
	solidHalves = solid565(func(from, to int) int { return (from + to) / 2 })
	solidMode5  = sync.OnceValue(func() *solidTable {
		weight := int(bptc.Weights[2][1])
		table := newSolidTable(7, func(from, to int) int { return (from*(64-weight) + to*weight + 32) >> 6 })
		return &table
	})
)

func solidEnds(tables *[3]solidTable, pixel uint32) (from, to int32, err int) {
	for c := range tables {
		entry := tables[c][uint8(pixel>>(8*c))]
		from, to, err = from|int32(entry.from)<<(8*c), to|int32(entry.to)<<(8*c), err+int(entry.miss)*int(entry.miss)
	}
	return from, to, err
}

// lastSolid is the latest block of one colour. Its neighbours are mostly the same.
type lastSolid struct {
	known     bool
	pixel     uint32
	low, high uint64
}

// putSolid writes a BC7 block of one colour, or the colour of any other format's.
func (e *Encoder) putSolid(out int, pixel uint32) {
	last, isBC7 := &e.solid, e.job.Format == surface.BC7
	if !last.known || last.pixel != pixel {
		if last.known, last.pixel = true, pixel; isBC7 {
			last.low, last.high = solidBC7(pixel)
		} else {
			last.low = solidColour(pixel, e.job.Format == surface.BC1)
		}
	}
	if e.put(out, last.low); isBC7 {
		e.put(out+8, last.high)
	}
}

// solidColour returns the S3TC block for one colour.
func solidColour(pixel uint32, mayUseThree bool) uint64 {
	from, to, err := solidEnds(solidThirds(), pixel)
	if mayUseThree && err > 0 {
		if from, to, less := solidEnds(solidHalves(), pixel); less < err {
			return packThree(from, to, eachNibble, 0)
		}
	}
	return packThirds(from, to)
}

// solidBC7 uses mode 5, which can hit every colour exactly.
func solidBC7(pixel uint32) (low, high uint64) {
	table, alpha := solidMode5(), int32(pixel>>24)
	lines := [3]fitted{{indices: eachNibble}, {ends: [2]int32{alpha, alpha}}}
	for c := range 3 {
		entry := table[uint8(pixel>>(8*c))]
		lines[0].ends[0] |= int32(entry.from) << (8 * c)
		lines[0].ends[1] |= int32(entry.to) << (8 * c)
	}
	return packBC7(newTag(5, 0), &lines)
}
