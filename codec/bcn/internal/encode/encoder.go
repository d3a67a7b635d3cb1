// Package encode searches for the best way to store blocks, eight at a time. A block's bytes depend on its pixels alone.
package encode

import (
	"encoding/binary"

	"texsmith/codec/bcn/internal/lanes"
	"texsmith/codec/surface"
)

// Job is what stays the same from Begin to Flush.
type Job struct {
	Format  surface.Format
	Plan    *Plan
	Kernels *lanes.Kernels
	Source  Source
	Out     []byte
}

// Block is a block to encode.
type Block struct {
	At, Out int    // where its pixels start in the job's source, and its bytes in the job's Out
	Inside  uint16 // a bit for each pixel that lies in the picture
}

// Encoder collects blocks that need the same work in batches, and does the work when a batch is full.
type Encoder struct {
	fitter
	job    Job
	search bc7Search
	solid  lastSolid
	// BC1 to BC5 use one for colour and one for each lone channel. BC7 has one for each phase of its search.
	batches [maxPhases]batch
}

// batch is a block in each lane.
type batch struct {
	at, out [lanes.Count]int
	inside  lanes.Ints // without the holes
	holes   [lanes.Count]uint16
	count   int
}

// A lone channel's batch has that channel's number, from red.
const alphaBatch, colourBatch, hdrBatch = 3, 4, 0

// New returns an encoder for one goroutine. Call Begin before adding blocks.
func New() *Encoder { return &Encoder{fitter: fitter{scratch: new(scratch)}} }

// Begin starts a job.
func (e *Encoder) Begin(job Job) { e.job, e.Kernels, e.solid = job, job.Kernels, lastSolid{} }

// Add encodes a block and those to its right, that many in all, now or by the next Flush.
func (e *Encoder) Add(block Block, count int) {
	source, size, isFloat := &e.job.Source, e.job.Format.BlockBytes(), e.job.Format.Float()
	for ; count > 0; count, block.At, block.Out = count-1, block.At+4*source.PixelBytes, block.Out+size {
		if isFloat {
			e.enqueue(hdrBatch, block)
			continue
		}
		varying, every := source.bits(block.At)
		colour := block
		switch e.job.Format {
		case surface.BC1:
			if every>>31 == 0 {
				e.addHoles(block)
				continue
			}
		case surface.BC2:
			e.put(block.Out, source.nibbleAlpha(block.At))
			colour.Out += 8
		case surface.BC3:
			if colour.Out += 8; varying&alphaMask == 0 {
				e.put(block.Out, solidChannel(byte(every>>24)))
			} else {
				e.enqueue(alphaBatch, block)
			}
		case surface.BC7:
			switch {
			case varying == 0:
				e.putSolid(block.Out, every)
			case every&alphaMask == alphaMask:
				e.enqueue(opaquePhase, block)
			default:
				e.enqueue(alphaPhase, block)
			}
			continue
		default:
			e.addChannels(block, varying, every)
			continue
		}
		if varying&colourMask == 0 {
			e.putSolid(colour.Out, every&colourMask)
		} else {
			e.enqueue(colourBatch, colour)
		}
	}
}

// addHoles takes a BC1 block that has some.
func (e *Encoder) addHoles(block Block) {
	holes := e.job.Source.holes(block.At) & block.Inside
	if block.Inside &^= holes; block.Inside == 0 {
		e.put(block.Out, allHoles)
		return
	}
	b := &e.batches[colourBatch]
	b.holes[b.count] = holes
	e.enqueue(colourBatch, block)
}

// Flush encodes the blocks that are still waiting, and ends the job.
func (e *Encoder) Flush() {
	for i := range e.batches {
		if b := &e.batches[i]; b.count > 0 {
			// Spare lanes have no pixels, and so no error that would prolong the search.
			clear(b.inside[b.count:])
			clear(b.at[b.count:])
			e.run(i)
		}
	}
	e.job = Job{}
}

func (e *Encoder) enqueue(which int, block Block) {
	b := &e.batches[which]
	lane := uint(b.count) % lanes.Count
	b.at[lane], b.out[lane], b.inside[lane] = block.At, block.Out, int32(block.Inside)
	if b.count++; b.count == lanes.Count {
		e.run(which)
	}
}

func (e *Encoder) run(which int) {
	b := &e.batches[which]
	isFloat := e.job.Format.Float()
	if !isFloat {
		e.tile.Inside = b.inside
		e.Transpose(&e.tile, e.job.Source.Pix, e.job.Source.Stride, &b.at)
	}
	switch {
	case isFloat:
		e.runBC6H(b)
	case e.job.Format == surface.BC7:
		e.runBC7(which)
	case which == colourBatch:
		e.encodeColour(b)
	case which == alphaBatch:
		e.encodeAlpha(b)
	default:
		e.MoveToAlpha[which](&e.tile)
		e.encodeAlpha(b)
	}
	b.count, b.holes = 0, [lanes.Count]uint16{}
}

func (e *Encoder) put(out int, packed uint64) {
	binary.LittleEndian.PutUint64(e.job.Out[out:out+8], packed)
}

// putPacked writes what a kernel has packed for each block of a batch: two words, or all four.
func (e *Encoder) putPacked(b *batch, four bool) {
	le, out, words := binary.LittleEndian, e.job.Out, &e.packed.Words
	for lane, at := range b.out[:min(b.count, lanes.Count)] {
		low := (*[8]byte)(out[at : at+8 : at+8])
		le.PutUint32(low[:], uint32(words[0][lane]))
		le.PutUint32(low[4:], uint32(words[1][lane]))
		if four {
			high := (*[8]byte)(out[at+8 : at+16 : at+16])
			le.PutUint32(high[:], uint32(words[2][lane]))
			le.PutUint32(high[4:], uint32(words[3][lane]))
		}
	}
}
