package encode

import (
	"math/bits"

	"texsmith/codec/internal/bptc"
)

// fitted is one lane of a lanes.Line.
type fitted struct {
	ends    [2]int32
	indices uint64
}

// bitWriter fills a 16-byte block, lowest bit first.
type bitWriter struct {
	low, high uint64
	at        uint
}

func (w *bitWriter) put(field uint64, size int) {
	if w.at < 64 {
		w.low |= field << (w.at & 63)
		w.high |= field >> 1 >> (^w.at & 63)
	} else {
		w.high |= field << (w.at & 63)
	}
	w.at += uint(size)
}

// orient turns a line round if its anchor's index has the top bit set, for which there is no room.
func (f *fitted) orient(anchor uint8, indexBits int, members uint16) {
	// Either way is as likely, so there is no branch.
	turned := -(f.indices >> ((4*anchor + uint8(indexBits) - 1) & 63) & 1)
	difference := (f.ends[0] ^ f.ends[1]) & int32(turned)
	f.ends[0], f.ends[1] = f.ends[0]^difference, f.ends[1]^difference
	f.indices ^= spread(members) * (1<<(indexBits&7) - 1) & turned
}

// putIndices leaves out the top bit of each anchor's index.
func (w *bitWriter) putIndices(nibbles uint64, indexBits int, anchors uint16) {
	packed, size := squeeze(nibbles, uint(indexBits)), 16*indexBits
	for ; anchors != 0; size-- {
		anchor := bits.Len16(anchors) - 1
		below := uint64(1)<<(uint((anchor+1)*indexBits-1)&63) - 1
		packed = packed&below | packed>>1&^below
		anchors &^= 1 << anchor
	}
	w.put(packed, size)
}

// putEnds writes the top bits of one byte of every end.
func (w *bitWriter) putEnds(lines []fitted, channel, size int) {
	var field uint64
	shift, mask := uint(8*channel+8-size)&31, uint32(1)<<(size&31)-1
	for i := len(lines) - 1; i >= 0; i-- {
		from, to := uint32(lines[i].ends[0])>>shift&mask, uint32(lines[i].ends[1])>>shift&mask
		field = field<<(2*size&63) | uint64(from|to<<(size&31))
	}
	w.put(field, 2*size*len(lines))
}

// packBC7 is for any mode but 6, which has a kernel.
func packBC7(t tag, lines *[3]fitted) (low, high uint64) {
	mode := &bptc.Modes[t.mode()]
	var w bitWriter
	w.put(uint64(2*t.variant()+1)<<t.mode(), t.mode()+1+mode.PartitionBits+mode.RotationBits+mode.SelectorBits)
	if mode.SecondBits > 0 {
		w.putRotated(mode, t.variant(), lines[:2])
	} else {
		w.putPartitioned(mode, &bptc.Partitions[mode.Subsets][t.variant()], lines[:mode.Subsets])
	}
	return w.low, w.high
}

func (w *bitWriter) putPartitioned(mode *bptc.Mode, partition *bptc.Partition, lines []fitted) {
	var anchors uint16
	var nibbles, parities uint64
	for i := range lines {
		line := &lines[i]
		line.orient(partition.Anchor[i], mode.IndexBits, partition.Members[i])
		anchors |= 1 << partition.Anchor[i]
		nibbles |= line.indices
		for end := range mode.ParityBits {
			parities |= uint64(line.ends[end]>>(7-mode.ColourBits)&1) << (i*mode.ParityBits + end)
		}
	}
	red := min(mode.AlphaBits, 1) // a line with alpha has it first
	for c := range 3 {
		w.putEnds(lines, red+c, mode.ColourBits)
	}
	if mode.AlphaBits > 0 {
		w.putEnds(lines, 0, mode.AlphaBits)
	}
	w.put(parities, mode.ParityBits*len(lines))
	w.putIndices(nibbles, mode.IndexBits, anchors)
}

// rotatedChannels says, by rotation, which channel of the shared line is stored as red, green and blue.
var rotatedChannels = [4][3]int{{0, 1, 2}, {0, 1, 2}, {1, 0, 2}, {1, 2, 0}}

func (w *bitWriter) putRotated(mode *bptc.Mode, variant int, lines []fitted) {
	rotation, selector := variant%4, variant/4
	first, second := &lines[selector], &lines[1-selector]
	first.orient(0, mode.IndexBits, 0xffff)
	second.orient(0, mode.SecondBits, 0xffff)
	for _, channel := range rotatedChannels[rotation] {
		w.putEnds(lines[:1], channel, mode.ColourBits)
	}
	w.putEnds(lines[1:], 0, mode.AlphaBits)
	w.putIndices(first.indices, mode.IndexBits, 1)
	w.putIndices(second.indices, mode.SecondBits, 1)
}
