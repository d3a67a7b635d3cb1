package encode

import (
	"math"
	"math/bits"

	"texsmith/codec/bcn/internal/lanes"
	"texsmith/codec/internal/bptc"
	"texsmith/codec/surface"
)

// hdrScratch is the part of a scratch that BC6H has to itself.
type hdrScratch struct {
	tiles            lanes.FloatTiles
	shades           lanes.Shades
	subsets          [2]lanes.Subset
	coding           lanes.Coding
	best, challenger lanes.Shape
}

// hdrFormat is the constants of BC6H or BC6HS.
type hdrFormat struct {
	span  lanes.Span
	modes [3][]lanes.Precision // by the number of subsets
}

var hdrFormats = map[surface.Format]*hdrFormat{surface.BC6H: newHDRFormat(false), surface.BC6HS: newHDRFormat(true)}

func newHDRFormat(signed bool) *hdrFormat {
	every := lanes.Every[float32]
	f := &hdrFormat{span: lanes.Span{Scale: every(64.0 / 31), High: every(0xFFFF)}}
	if signed {
		f.span = lanes.Span{Signed: lanes.Every[int32](-1), Scale: every(32.0 / 31), Low: every(-0x7FFF), High: every(0x7FFF)}
	}
	for number, mode := range bptc.HDRModes {
		step := float32(int(1) << (16 - mode.Precision))
		top := (f.span.High[0]+1)/step - 1
		p := lanes.Precision{Mode: lanes.Every(int32(number)), Step: every(step), Inverse: every(1 / step), Top: every(top)}
		if step > 1 {
			p.Half = every(step / 2)
		}
		if signed {
			p.Bottom = every(-top)
		}
		for c, bits := range mode.DeltaBits {
			if p.Reach[c] = every(float32(int(1)<<bits) / 2); bits == mode.Precision {
				p.Reach[c] = every(1 << 16)
			}
		}
		f.modes[mode.Subsets] = append(f.modes[mode.Subsets], p)
	}
	return f
}

// ladders are indexed by the number of subsets.
var ladders = [3]lanes.Ladder{1: newLadder(15), 2: newLadder(7)}

func newLadder(steps float32) lanes.Ladder {
	return lanes.Ladder{Steps: lanes.Every(steps), Stride: lanes.Every(64 / steps), AnchorSteps: lanes.Every((steps - 1) / 2)}
}

var endless = lanes.Every[float32](math.MaxFloat32)

// runBC6H tries one line through each block, and then the partitions with the best scores.
func (e *Encoder) runBC6H(b *batch) {
	const pixelBytes, partitions = 16, 32
	plan, format, h := &e.job.Plan.bc6h, hdrFormats[e.job.Format], &e.hdr
	for x := range h.tiles.Of {
		e.Transpose(&h.tiles.Of[x], e.job.Source.Pix[pixelBytes*x:], e.job.Source.Stride, &b.at)
	}
	e.Shade(&h.shades, &h.tiles, &format.span)
	h.best.Error = endless
	h.subsets[0].Members, h.subsets[0].Anchor, h.subsets[1].Anchor = b.inside, lanes.Every[int32](1), lanes.Ints{}
	e.tryShape(1, format, plan)

	if plan.picks > 0 {
		e.TabulateShades(&e.rows, &h.subsets[0], &h.shades)
		r := &e.rows.Of
		e.AddRows[3](&e.whole, &r[0].Of[15], &r[1].Of[15], &r[2].Of[15], &r[3].Of[15])
		for partition := range partitions {
			e.score(3, 2, partition)
		}
		e.picker.Weight, e.picker.Floor = lanes.Every(plan.weight), lanes.Ints{}
	}
	for range plan.picks {
		e.pickNext(e.scores[:partitions/16])
		for lane := range lanes.Count {
			h.challenger.Partition[lane] = (e.picker.Floor[lane] - 1) & (partitions - 1)
			partition := &bptc.Partitions[2][h.challenger.Partition[lane]]
			h.subsets[0].Members[lane], h.subsets[1].Members[lane] = int32(partition.Members[0])&b.inside[lane], int32(partition.Members[1])&b.inside[lane]
			h.subsets[1].Anchor[lane] = 1 << partition.Anchor[1]
		}
		e.tryShape(2, format, plan)
	}
	for lane, out := range b.out[:b.count] {
		low, high := packBC6H(&h.best, lane)
		e.put(out, low)
		e.put(out+8, high)
	}
}

// tryShape fits that many subsets, whose members are set. Each round starts from the ends that the last one has stored.
func (f *fitter) tryShape(count int, format *hdrFormat, plan *bc6hPlan) {
	h, ladder := &f.hdr, &ladders[count]
	subsets := h.subsets[:count]
	for i := range subsets {
		f.Gather(&subsets[i], &h.shades)
	}
	for _, refits := range plan.rounds {
		for i := range refits * count {
			f.Refit(&subsets[i%count], &h.shades, ladder, &format.span)
		}
		h.coding.Cost, h.challenger.Error, h.challenger.Indices = endless, lanes.Floats{}, [2]lanes.Ints{}
		for i := range format.modes[count] {
			f.Code[count](&h.coding, &h.subsets[0], &h.subsets[1], &format.modes[count][i], &format.span)
		}
		for i := range subsets {
			subsets[i].Ends = h.coding.Ends[i]
			f.Index(&h.challenger, &subsets[i], &h.shades, ladder)
		}
		f.KeepShape(&h.best, &h.challenger, &h.coding)
	}
}

func packBC6H(shape *lanes.Shape, lane int) (low, high uint64) {
	lane &= lanes.Count - 1
	number, partition := shape.Mode[lane]&31, shape.Partition[lane]
	mode, nibbles := &bptc.HDRModes[number], uint64(uint32(shape.Indices[0][lane]))|uint64(shape.Indices[1][lane])<<32
	stored := func(end, c int) int32 {
		if end > 0 && mode.DeltaBits[0] < mode.Precision {
			return shape.Codes[end][c][lane] - shape.Codes[0][c][lane]
		}
		return shape.Codes[end][c][lane]
	}
	w := bitWriter{low: uint64(number), at: 5}
	if mode.Subsets == 1 {
		// These modes are the commonest, and share a layout: ten bits of each first end, and then ten with the second end
		// and the rest of the first in reverse.
		own := uint16(1)<<(mode.DeltaBits[0]&15) - 1
		var firsts, seconds uint64
		for c := range 3 {
			first := uint16(stored(0, c))
			firsts |= uint64(first&1023) << (10 * c)
			seconds |= uint64(uint16(stored(1, c))&own|bits.Reverse16(first>>10)>>6&^own) << (10 * c)
		}
		return w.low | firsts<<5 | seconds<<35, seconds>>29 | nibbles&7<<1 | nibbles&^15
	}
	if number < 2 {
		w.at = 2
	}
	for _, field := range mode.Fields {
		w.put(uint64(stored(field.End, field.Channel)>>(field.Shift&31))&(1<<(field.Size&63)-1), field.Size)
	}
	w.put(uint64(partition), 5)
	w.putIndices(nibbles, 3, 1|1<<bptc.Partitions[2][partition].Anchor[1])
	return w.low, w.high
}
