package refit

import (
	"math/bits"
	"sync"

	"texsmith/codec/internal/bptc"
)

// bc7Ramp returns the steps along a line whose indices have so many bits.
func bc7Ramp(indexBits int) *ramp {
	shares := make([]int64, 1<<indexBits)
	for i := range shares {
		shares[i] = int64(bptc.Weights[indexBits][i])
	}
	return newRamp(nil, shares...)
}

// ramps is indexed by the size of an index.
var ramps = [...]*ramp{2: bc7Ramp(2), 3: bc7Ramp(3), 4: bc7Ramp(4)}

var bc7 = sync.OnceValue(func() *Format {
	var layouts [len(bptc.Modes) + 1][]*layout
	for number, m := range bptc.Modes {
		for variant := range 1 << (m.PartitionBits + m.RotationBits + m.SelectorBits) {
			layouts[number] = append(layouts[number], bc7Layout(number, variant))
		}
	}
	layouts[len(bptc.Modes)] = []*layout{{}}
	const mode4Opaque, mode5Opaque = 0xfff << 38, 0x3fff << 50
	return &Format{
		layout: func(b Block) *layout {
			number := bits.TrailingZeros8(uint8(b.Low))
			variants := layouts[number]
			return variants[int(b.Low>>(number+1))&(len(variants)-1)]
		},
		// On an opaque target the alpha indices of modes 4 and 5 stay zero.
		templates: []Block{
			{Low: 0x10 | mode4Opaque}, // two-bit colour
			{Low: 0x90 | mode4Opaque}, // three-bit colour
			{Low: 0x20 | mode5Opaque, High: 3},
			{Low: 0x40}, // mode 6
		},
	}
})

// bc7Layout places the fields of a mode, where variant is the bits that follow its number.
func bc7Layout(number, variant int) *layout {
	m := &bptc.Modes[number]
	next := uint8(number + 1 + m.PartitionBits + m.RotationBits + m.SelectorBits)
	take := func(size int) field {
		f := field{next, uint8(size)}
		next += f.size
		return f
	}
	lines := make([]line, m.Subsets)
	for c := range 4 {
		for i := range 2 * m.Subsets {
			lines[i/2].ends[i%2][c] = take(m.ChannelBits(c))
		}
	}
	for i := range lines {
		lines[i].channels = 0xff * eachChannel
		for end := range m.ParityBits {
			lines[i].parity[end] = take(1)
			lines[i].parity[1] = lines[i].parity[end]
		}
	}
	partition := bptc.Partitions[m.Subsets][variant%(1<<m.PartitionBits)]
	takeIndices := func(lines []line, size int) {
		start := next
		for pixel, subset := range partition.Subset {
			l := &lines[subset]
			l.ramp, l.indexAt = ramps[size], start
			stored := size
			if int(partition.Anchor[subset]) == pixel {
				l.anchor, stored = uint8(pixel), size-1
			}
			f := take(stored)
			l.members = append(l.members, member{uint8(pixel), f.at - start, 1<<f.size - 1})
		}
	}
	if m.SecondBits == 0 {
		takeIndices(lines, m.IndexBits)
		return newLayout(lines...)
	}

	// One channel has a line of its own. It is stored as alpha, and the rotation says which it is.
	lines = append(lines, line{})
	selector, apart := variant>>m.RotationBits, (variant+alpha)%4
	takeIndices(lines[selector:], m.IndexBits)
	takeIndices(lines[1-selector:], m.SecondBits)
	for end := range 2 {
		ends := &lines[0].ends[end]
		lines[1].ends[end][apart], ends[alpha] = ends[alpha], ends[apart]
		ends[apart] = field{}
	}
	lines[1].channels = 0xff << (16 * apart)
	lines[0].channels ^= lines[1].channels
	return newLayout(lines...)
}
