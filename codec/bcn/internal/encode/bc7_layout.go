package encode

import (
	"texsmith/codec/bcn/internal/lanes"
	"texsmith/codec/internal/bptc"
)

// tag is a BC7 mode with its variant: the partition or, in modes 4 and 5, the rotation plus 4 times the index selector.
type tag int32

func newTag(mode int, variant int32) tag { return tag(variant<<3 | int32(mode)) }

// opaqueMode6 is mode 6 with alpha taken as 255, which sets both parity bits and leaves three channels to fit.
const opaqueMode6 tag = 1<<3 | 6

func (t tag) mode() int    { return int(t & 7) }
func (t tag) variant() int { return int(t >> 3) }

// lineLayout is one of the lines of a BC7 block.
type lineLayout struct {
	width   int
	order   int32
	members int32
	grid    *lanes.Grid
	parity  bool // there are parity bits to choose
}

// rotationOrders gives the channels of the shared line and of the lone one, by rotation.
var rotationOrders = [4][2]int32{
	{orderRGB, orderAlpha},
	{0x80020103 - 1<<32, 0x80808000 - 1<<32},
	{0x80020003 - 1<<32, 0x80808001 - 1<<32},
	{0x80010003 - 1<<32, 0x80808002 - 1<<32},
}

// layouts holds the lines of every tag.
var layouts = newLayouts()

func newLayouts() (layouts [64 << 3][]lineLayout) {
	for number, mode := range bptc.Modes {
		grid := func(indexBits int, bits ...int) *lanes.Grid {
			spec := gridSpec{steps: 1<<indexBits - 1, parityBits: mode.ParityBits}
			copy(spec.bits[:], bits)
			return newGrid(spec)
		}
		colour := mode.ColourBits
		if mode.SecondBits > 0 {
			indexBits := [2]int{mode.IndexBits, mode.SecondBits}
			for selector := range 1 << mode.SelectorBits {
				shared, lone := grid(indexBits[selector], colour, colour, colour), grid(indexBits[1-selector], mode.AlphaBits)
				for rotation, orders := range rotationOrders {
					layouts[newTag(number, int32(rotation+4*selector))] = []lineLayout{{3, orders[0], 0xffff, shared, false}, {1, orders[1], 0xffff, lone, false}}
				}
			}
			continue
		}
		line := lineLayout{width: 3, parity: mode.ParityBits > 0, order: orderRGB, grid: grid(mode.IndexBits, colour, colour, colour, mode.AlphaBits)}
		if mode.AlphaBits > 0 {
			line.width, line.order = 4, orderARGB // alpha has as many bits as the colours in these modes
		}
		for i, partition := range bptc.Partitions[mode.Subsets][:1<<mode.PartitionBits] {
			t := newTag(number, int32(i))
			for _, members := range partition.Members[:mode.Subsets] {
				line.members = int32(members)
				layouts[t] = append(layouts[t], line)
			}
		}
	}
	layouts[opaqueMode6] = []lineLayout{{3, orderRGB, 0xffff, newGrid(gridSpec{steps: 15, bits: [4]int{7, 7, 7}, parityBits: 2, odd: true}), false}}
	return layouts
}
