// Package recipe turns BC7's layouts into tables, with which vector code decodes any block by the same instructions.
package recipe

import "texsmith/codec/internal/bptc"

// Fields brings sixteen fields of a block to the tops of sixteen words: fetch two bytes, shift by a multiplication, mask.
type Fields struct {
	Bytes        [16][2]uint8
	Factor, Mask [16]uint16
}

// Ends makes two channels of all the ends, in eight words for each channel.
type Ends struct {
	Code, Parity Fields
	Lower        [16]uint16 // the upper half of a product with this puts the parity bit under the code
	Widen        [16]uint16 // and with this makes the byte
	Fill         [16]uint16 // 255 where alpha is not stored
}

// Mode is what all blocks of a mode share.
type Mode struct {
	Ends         [2]Ends // red and green, then blue and alpha
	VariantMask  uint64  // for the bits after the mode's own
	FirstVariant uint64
	_            [2]uint64 // keeps vectors aligned
}

// Indices makes a weight for each pixel.
type Indices struct {
	Fields  Fields
	Weights [2][16]uint8 // by the top four bits of the word, in both halves of a register
}

// Variant is what depends on the partition, rotation and index selector.
type Variant struct {
	Colour, Alpha Indices
	Subsets       [16][2]uint8 // the places of each pixel's two ends among a channel's
	Rotation      [8][4]uint8
}

// Book holds all recipes. The reserved mode's is all zeros, which is also what it decodes to.
type Book struct {
	Modes    [len(bptc.Modes) + 1]Mode
	Variants [1 + 16 + 64 + 64 + 64 + 8 + 4 + 1 + 64]Variant
}

// New works the recipes out.
func New() *Book {
	book, next := new(Book), 1
	for number := range bptc.Modes {
		layout, mode := &bptc.Modes[number], &book.Modes[number]
		variantBits := layout.PartitionBits + layout.RotationBits + layout.SelectorBits
		mode.VariantMask, mode.FirstVariant = 1<<variantBits-1, uint64(next)
		indicesAt := mode.placeEnds(layout, number+1+variantBits)
		for variant := range 1 << variantBits {
			book.Variants[next].place(layout, variant, indicesAt)
			next++
		}
	}
	return book
}

// set takes size bits from the block, and puts them under that many zeros.
func (f *Fields) set(word, at, size, zeros int) {
	f.Bytes[word] = [2]uint8{uint8(at / 8), uint8(at/8+1) % 16}
	f.Factor[word] = 1 << (16 - zeros - size - at%8)
	f.Mask[word] = (1<<size - 1) << (16 - zeros - size)
}

// placeEnds returns the bit after the ends and their parity.
func (m *Mode) placeEnds(layout *bptc.Mode, at int) int {
	count := 2 * layout.Subsets
	parityAt := at + count*(3*layout.ColourBits+layout.AlphaBits)
	for channel := range 4 {
		ends, size := &m.Ends[channel/2], layout.ChannelBits(channel)
		for end := range count {
			word := channel%2*8 + end
			if size == 0 {
				ends.Fill[word] = 255
				continue
			}
			ends.Code.set(word, at, size, 0)
			ends.Widen[word] = 256 + 256>>(size+min(layout.ParityBits, 1))
			if layout.ParityBits > 0 {
				ends.Parity.set(word, parityAt+end*layout.ParityBits/2, 1, 0)
				ends.Lower[word] = 1 << (16 - size)
			}
			at += size
		}
	}
	return parityAt + layout.Subsets*layout.ParityBits
}

func (v *Variant) place(layout *bptc.Mode, variant, at int) {
	partition := &bptc.Partitions[layout.Subsets][variant&(1<<layout.PartitionBits-1)]
	rotation, selector := variant&(1<<layout.RotationBits-1), variant>>2&layout.SelectorBits
	at = v.Colour.place(partition, layout.IndexBits, at)
	v.Alpha = v.Colour
	if layout.SecondBits > 0 {
		v.Alpha = Indices{}
		v.Alpha.place(partition, layout.SecondBits, at)
	}
	if selector == 1 {
		v.Colour, v.Alpha = v.Alpha, v.Colour
	}
	for pixel, subset := range partition.Subset {
		v.Subsets[pixel] = [2]uint8{2 * subset, 2*subset + 1}
	}
	for pixel := range v.Rotation {
		first := uint8(pixel % 4 * 4)
		order := [4]uint8{first, first + 1, first + 2, first + 3}
		swapped := (rotation + 3) % 4
		order[swapped], order[3] = order[3], order[swapped]
		v.Rotation[pixel] = order
	}
}

// place returns the bit after the indices.
func (i *Indices) place(partition *bptc.Partition, size, at int) int {
	for pixel, subset := range partition.Subset {
		missing := 0
		if int(partition.Anchor[subset]) == pixel {
			missing = 1
		}
		i.Fields.set(pixel, at, size-missing, missing)
		at += size - missing
	}
	for top := range 16 {
		weight := bptc.Weights[size][top>>(4-size)]
		i.Weights[0][top], i.Weights[1][top] = weight, weight
	}
	return at
}
