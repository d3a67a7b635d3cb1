// Package encode searches for the best way to store blocks, eight at a time. A block's bytes depend on its pixels alone.
package encode

import (
	"encoding/binary"

	"texsmith/codec/bcn/internal/lanes"
	"texsmith/codec/surface"
)

// Block is a block to encode.
type Block struct {
	Pixels lanes.Block // those outside the picture repeat ones inside
	Inside uint16      // a bit for each pixel that lies in the picture
}

const (
	alphaMask  = 0xff000000
	colourMask = 0x00ffffff
)

// Encoder collects blocks that need the same work in batches, and does the work when a batch is full.
type Encoder struct {
	fitter
	format surface.Format
	plan   *Plan
	search bc7Search
	// BC1 to BC5 use the first for colour and the second for one channel. BC7 has one for each phase of its search.
	batches [maxPhases]batch
}

// batch is a block in each lane, with the place for its bytes.
type batch struct {
	pixels [lanes.Count]lanes.Block
	inside [lanes.Count]uint16 // without the holes
	holes  [lanes.Count]uint16
	out    [lanes.Count][]byte
	count  int
}

const colourBatch, alphaBatch = 0, 1

// New returns an encoder for one goroutine. Call Begin before adding blocks.
func New() *Encoder { return &Encoder{fitter: fitter{scratch: new(scratch)}} }

// Begin sets the format, which is any block format but BC6H, for the blocks up to the next Flush.
func (e *Encoder) Begin(format surface.Format, plan *Plan, kernels *lanes.Kernels) {
	e.format, e.plan, e.Kernels = format, plan, kernels
}

// Add encodes a block into out, now or by the next Flush.
func (e *Encoder) Add(out []byte, block *Block) {
	some, every := block.bits()
	varying := some ^ every
	switch e.format {
	case surface.BC1:
		var holes uint16
		if every>>31 == 0 {
			holes = block.holes()
		}
		e.addColour(out, block, varying, holes)
	case surface.BC2:
		binary.LittleEndian.PutUint64(out, block.nibbleAlpha())
		e.addColour(out[8:], block, varying, 0)
	case surface.BC3:
		e.addAlpha(out, block, varying&alphaMask != 0)
		e.addColour(out[8:], block, varying, 0)
	case surface.BC4, surface.BC4S, surface.BC5, surface.BC5S:
		e.addChannels(out, block, varying)
	default:
		if varying == 0 {
			packSolidBC7(out, every)
		} else {
			e.beginBC7(out, block, every&alphaMask == alphaMask)
		}
	}
}

func (e *Encoder) addColour(out []byte, block *Block, varying uint32, holes uint16) {
	switch {
	case holes == block.Inside:
		binary.LittleEndian.PutUint64(out, allHoles)
	case varying&colourMask == 0 && holes == 0:
		binary.LittleEndian.PutUint64(out, solidColour(block.Pixels.Pixel(0), e.format == surface.BC1))
	default:
		e.enqueue(colourBatch, out, &block.Pixels, block.Inside&^holes, holes)
	}
}

// Flush encodes the blocks that are still waiting.
func (e *Encoder) Flush() {
	for i := range e.batches {
		if e.batches[i].count > 0 {
			e.run(i)
		}
		clear(e.batches[i].out[:])
	}
}

func (e *Encoder) enqueue(which int, out []byte, pixels *lanes.Block, inside, holes uint16) {
	b := &e.batches[which]
	lane := uint(b.count) % lanes.Count
	b.pixels[lane], b.inside[lane], b.holes[lane], b.out[lane] = *pixels, inside, holes, out
	if b.count++; b.count == lanes.Count {
		e.run(which)
	}
}

func (e *Encoder) run(which int) {
	b := &e.batches[which]
	// Spare lanes have no pixels, and so no error that would prolong the search.
	clear(b.inside[b.count:])
	clear(b.holes[b.count:])
	for lane, inside := range &b.inside {
		e.tile.Inside[lane] = int32(inside)
	}
	e.Transpose(&e.tile, &b.pixels)
	switch {
	case e.format == surface.BC7:
		e.runBC7(which)
	case which == colourBatch:
		e.encodeColour(b)
	default:
		e.encodeAlpha(b)
	}
	b.count = 0
}

// bits returns the bits that are set in some pixel, and those that are set in every one.
func (b *Block) bits() (some, every uint32) {
	or, and := uint64(0), ^uint64(0)
	for i := 0; i < len(b.Pixels); i += 16 {
		left, right := binary.LittleEndian.Uint64(b.Pixels[i:]), binary.LittleEndian.Uint64(b.Pixels[i+8:])
		or, and = or|left|right, and&left&right
	}
	return uint32(or | or>>32), uint32(and & (and >> 32))
}

// holes has a bit for each pixel whose alpha is under 128.
func (b *Block) holes() (holes uint16) {
	for i := range 16 {
		holes |= uint16(^b.Pixels.Pixel(i)>>31) << i
	}
	return holes & b.Inside
}

// nibbleAlpha is the first half of a BC2 block.
func (b *Block) nibbleAlpha() (nibbles uint64) {
	for i := range 16 {
		nibbles |= uint64((b.Pixels.Pixel(i)>>24+8)/17) << (4 * i)
	}
	return nibbles
}
