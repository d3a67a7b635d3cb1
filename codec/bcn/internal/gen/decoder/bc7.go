package decoder

import (
	"unsafe"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"texsmith/codec/bcn/internal/recipe"
)

// bc7 decodes a block without a branch. The mode and partition only choose a recipe: shuffles,
// multipliers and masks that bring every field into a word of its own. See package recipe.
func (w *writer) bc7() {
	w.loop("bc7AVX2", ", book *byte", 1, 16, func(at cursor) {
		mode, variant := w.findRecipe(at.blocks)
		block := w.YMM()
		w.VBROADCASTI128(at.blocks, block)

		var m recipe.Mode
		endsAt := mode.Offset(int(unsafe.Offsetof(m.Ends)))
		ends := w.do(w.VPACKUSWB, w.ends(block, endsAt), w.ends(block, endsAt.Offset(int(unsafe.Sizeof(m.Ends[0])))))
		redBlue, greenAlpha := w.do(w.VPERMQ, ends, operand.U8(0x44)), w.do(w.VPERMQ, ends, operand.U8(0xee))

		var v recipe.Variant
		colour, alpha := w.weights(block, variant.Offset(int(unsafe.Offsetof(v.Colour)))), w.weights(block, variant.Offset(int(unsafe.Offsetof(v.Alpha))))
		front := w.YMM()
		w.VMOVDQU(variant.Offset(int(unsafe.Offsetof(v.Subsets))), front)
		back := w.do(w.VPADDB, front, w.bytes(8))
		mix := func(ends, subsets, weights reg.VecVirtual) reg.VecVirtual {
			return w.do(w.VPMULHRSW, w.do(w.VPMADDUBSW, w.do(w.VPSHUFB, ends, subsets), weights), w.words(32768/64))
		}
		join := func(low, high reg.VecVirtual) reg.VecVirtual {
			return w.or(low, w.do(w.VPSLLW, high, operand.U8(8)))
		}
		rg := join(mix(redBlue, front, colour), mix(greenAlpha, front, colour))
		ba := join(mix(redBlue, back, colour), mix(greenAlpha, back, alpha))
		for y, unpack := range []func(...operand.Op){w.VPUNPCKLWD, w.VPUNPCKHWD} {
			rows := w.do(w.VPSHUFB, w.do(unpack, rg, ba), variant.Offset(int(unsafe.Offsetof(v.Rotation))))
			w.VMOVDQU(rows.AsX(), at.rows[y])
			w.VEXTRACTI128(operand.U8(1), rows, at.rows[y+2])
		}
	})
}

// findRecipe returns the places of the block's recipe.Mode and recipe.Variant.
func (w *writer) findRecipe(block operand.Mem) (mode, variant operand.Mem) {
	var b recipe.Book
	book := w.Load(w.Param("book"), w.GP64())
	header, modeAt, variantAt := w.GP64(), w.GP64(), w.GP64()
	w.MOVWQZX(block, header)
	w.MOVQ(header, reg.RCX)
	w.ORQ(operand.U32(1<<8), reg.RCX)
	w.BSFQ(reg.RCX, reg.RCX)
	w.IMUL3Q(operand.U32(unsafe.Sizeof(b.Modes[0])), reg.RCX, modeAt)
	w.ADDQ(book, modeAt)
	mode = operand.Mem{Base: modeAt, Disp: int(unsafe.Offsetof(b.Modes))}
	w.SHRQ(reg.CL, header)
	w.SHRQ(operand.U8(1), header)
	w.ANDQ(mode.Offset(int(unsafe.Offsetof(b.Modes[0].VariantMask))), header)
	w.ADDQ(mode.Offset(int(unsafe.Offsetof(b.Modes[0].FirstVariant))), header)
	w.IMUL3Q(operand.U32(unsafe.Sizeof(b.Variants[0])), header, variantAt)
	w.ADDQ(book, variantAt)
	return mode, operand.Mem{Base: variantAt, Disp: int(unsafe.Offsetof(b.Variants))}
}

// fields follows a recipe.Fields.
func (w *writer) fields(block reg.VecVirtual, at operand.Mem) reg.VecVirtual {
	var f recipe.Fields
	words := w.do(w.VPSHUFB, block, at.Offset(int(unsafe.Offsetof(f.Bytes))))
	words = w.do(w.VPMULLW, words, at.Offset(int(unsafe.Offsetof(f.Factor))))
	return w.and(words, at.Offset(int(unsafe.Offsetof(f.Mask))))
}

// ends follows a recipe.Ends, and gives a byte in each word.
func (w *writer) ends(block reg.VecVirtual, at operand.Mem) reg.VecVirtual {
	var e recipe.Ends
	parity := w.do(w.VPMULHUW, w.fields(block, at.Offset(int(unsafe.Offsetof(e.Parity)))), at.Offset(int(unsafe.Offsetof(e.Lower))))
	code := w.or(w.fields(block, at.Offset(int(unsafe.Offsetof(e.Code)))), parity)
	widened := w.do(w.VPMULHUW, code, at.Offset(int(unsafe.Offsetof(e.Widen))))
	return w.or(widened, at.Offset(int(unsafe.Offsetof(e.Fill))))
}

// weights follows a recipe.Indices, and gives each pixel the shares of its two ends as a pair of bytes.
func (w *writer) weights(block reg.VecVirtual, at operand.Mem) reg.VecVirtual {
	var i recipe.Indices
	table := w.YMM()
	w.VMOVDQU(at.Offset(int(unsafe.Offsetof(i.Weights))), table)
	weight := w.do(w.VPSHUFB, table, w.do(w.VPSRLW, w.fields(block, at.Offset(int(unsafe.Offsetof(i.Fields)))), operand.U8(12)))
	return w.do(w.VPADDW, w.do(w.VPMULLW, weight, w.words(255)), w.words(64))
}
