package decoder

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The S3TC decoders take two blocks at once, one in each half of a register. A half has room for exactly
// a palette of four colours or a row of four pixels, so one permutation makes a row of both blocks.

func (w *writer) bc1() {
	w.loop("bc1AVX2", "", 2, 8, func(at cursor) {
		both := w.YMM()
		w.VBROADCASTI128(at.blocks, both)
		w.colourRows(both, [2]byte{0, 8}, true, func(y int, row reg.VecVirtual) { w.VMOVDQU(row, at.rows[y]) })
	})
}

// withAlpha writes BC2 or BC3. The function given returns the sixteen alpha values of the block in each half.
func (w *writer) withAlpha(name string, decodeAlphas func(blocks reg.VecVirtual) reg.VecVirtual) {
	w.loop(name, "", 2, 16, func(at cursor) {
		both := w.YMM()
		w.VMOVDQU(at.blocks, both)
		alphas := decodeAlphas(both)
		w.colourRows(both, [2]byte{8, 8}, false, func(y int, row reg.VecVirtual) {
			var control []byte
			for x := range 4 {
				control = append(control, zero, zero, zero, byte(4*y+x))
			}
			w.VMOVDQU(w.or(row, w.do(w.VPSHUFB, alphas, w.bytes(control...))), at.rows[y])
		})
	})
}

// colourRows decodes the colour block that starts at the given byte of each half. Only BC1 gets alpha.
func (w *writer) colourRows(blocks reg.VecVirtual, starts [2]byte, isBC1 bool, emit func(y int, row reg.VecVirtual)) {
	gather := func(offsets ...byte) reg.VecVirtual {
		control := make([]byte, 32)
		for i := range control {
			control[i] = starts[i/16] + offsets[i%len(offsets)]
		}
		return w.do(w.VPSHUFB, blocks, w.bytes(control...))
	}
	// Each end fills four words. A channel is moved to the top of its word, and a multiplication repeats its bits.
	packed := gather(0, 1, 0, 1, 0, 1, 0, 1, 2, 3, 2, 3, 2, 3, 2, 3)
	ends := w.and(w.do(w.VPMULLW, packed, w.words(1, 1<<5, 1<<11, 0)), w.words(0xf800, 0xfc00, 0xf800, 0))
	ends = w.do(w.VPMULHUW, ends, w.words(256+8, 256+4, 256+8, 0))
	if isBC1 {
		ends = w.or(ends, w.words(0, 0, 0, 255))
	}
	sum := w.do(w.VPADDW, ends, w.do(w.VPSHUFD, ends, operand.U8(0x4e)))
	mixed := w.do(w.VPMULHUW, w.do(w.VPADDW, sum, ends), w.words(65536/3+1))
	if isBC1 {
		halves := w.and(w.do(w.VPSRLW, sum, operand.U8(1)), w.words(255, 255, 255, 255, 0, 0, 0, 0))
		excess := w.do(w.VPSUBUSW, gather(0, 1), gather(2, 3))
		w.VPBLENDVB(w.do(w.VPCMPEQW, excess, w.words(0)), halves, mixed, mixed)
	}
	palette := w.do(w.VPACKUSWB, ends, mixed)
	indices := gather(4, 5, 6, 7)
	for y := range 4 {
		shift := uint16(8 * y)
		shifted := w.do(w.VPSRLVD, indices, w.words(shift, 0, shift+2, 0, shift+4, 0, shift+6, 0))
		emit(y, w.do(w.VPERMILPS, palette, shifted))
	}
}

func (w *writer) nibbleAlphas(blocks reg.VecVirtual) reg.VecVirtual {
	nibbles := w.and(w.do(w.VPUNPCKLBW, blocks, w.do(w.VPSRLW, blocks, operand.U8(4))), w.bytes(15))
	return w.or(nibbles, w.do(w.VPSLLW, nibbles, operand.U8(4)))
}

// rampAlphas makes both kinds of ramp, and keeps the right one.
func (w *writer) rampAlphas(blocks reg.VecVirtual) reg.VecVirtual {
	ends := w.do(w.VPSHUFB, blocks, w.bytes(0, 1))
	ramp := w.do(w.VPMULHUW, w.do(w.VPMADDUBSW, ends, w.bytes(5, 0, 0, 5, 4, 1, 3, 2, 2, 3, 1, 4, 0, 0, 0, 0)), w.words(65536/5+1))
	ramp = w.or(ramp, w.words(0, 0, 0, 0, 0, 0, 0, 255))
	sevenths := w.do(w.VPMULHUW, w.do(w.VPMADDUBSW, ends, w.bytes(7, 0, 0, 7, 6, 1, 5, 2, 4, 3, 3, 4, 2, 5, 1, 6)), w.words(65536/7+1))
	firstIsGreater := w.do(w.VPCMPGTW, w.do(w.VPMADDUBSW, ends, w.bytes(1, 0xff)), w.words(0))
	w.VPBLENDVB(firstIsGreater, sevenths, ramp, ramp)

	// Each index is fetched in a word, and shifted to its top by a multiplication.
	var indices [2]reg.VecVirtual
	for half := range indices {
		var control []byte
		var factors []uint16
		for i := range 8 {
			bit := 16 + 3*(8*half+i)
			control, factors = append(control, byte(bit/8), byte(bit/8+1)), append(factors, 1<<(13-bit%8))
		}
		aligned := w.do(w.VPMULLW, w.do(w.VPSHUFB, blocks, w.bytes(control...)), w.words(factors...))
		indices[half] = w.do(w.VPSRLW, aligned, operand.U8(13))
	}
	return w.do(w.VPSHUFB, w.do(w.VPACKUSWB, ramp, ramp), w.do(w.VPACKUSWB, indices[0], indices[1]))
}
