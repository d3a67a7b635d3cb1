// Package decoder writes the AVX2 decoders of package strip. Unlike the encoders they move bytes between
// lanes, so they are plain avo, and their Go counterparts are the straightforward decoders of package block.
package decoder

import (
	"encoding/binary"
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Write adds the decoders to a file.
func Write(file *build.Context) {
	w := &writer{Context: file, constants: map[[32]byte]operand.Mem{}}
	w.bc1()
	w.withAlpha("bc2AVX2", w.nibbleAlphas)
	w.withAlpha("bc3AVX2", w.rampAlphas)
	w.bc7()
}

type writer struct {
	*build.Context
	constants map[[32]byte]operand.Mem
}

// zero in a VPSHUFB control gives a zero byte.
const zero = 0x80

// bytes returns a constant whose values repeat to fill 32 bytes.
func (w *writer) bytes(values ...byte) operand.Mem {
	var data [32]byte
	for i := range data {
		data[i] = values[i%len(values)]
	}
	if _, ok := w.constants[data]; !ok {
		w.constants[data] = w.StaticGlobal(fmt.Sprint("constant", len(w.constants)))
		w.DataAttributes(attr.RODATA | attr.NOPTR)
		for i := 0; i < len(data); i += 8 {
			w.AppendDatum(operand.U64(binary.LittleEndian.Uint64(data[i:])))
		}
	}
	return w.constants[data]
}

// words is bytes for 16-bit values.
func (w *writer) words(values ...uint16) operand.Mem {
	var data []byte
	for _, value := range values {
		data = binary.LittleEndian.AppendUint16(data, value)
	}
	return w.bytes(data...)
}

// do applies an instruction and returns its result. The operands are in Intel's order, so the last may be in memory.
func (w *writer) do(instruction func(...operand.Op), a, b operand.Op) reg.VecVirtual {
	result := w.YMM()
	instruction(b, a, result)
	return result
}

func (w *writer) and(a, b operand.Op) reg.VecVirtual {
	return w.do(func(o ...operand.Op) { w.VPAND(o[0], o[1], o[2]) }, a, b)
}

func (w *writer) or(a, b operand.Op) reg.VecVirtual {
	return w.do(func(o ...operand.Op) { w.VPOR(o[0], o[1], o[2]) }, a, b)
}

// cursor is where a decoder reads blocks and writes the four rows of their pixels.
type cursor struct {
	blocks operand.Mem
	rows   [4]operand.Mem
}

// loop writes a function that calls body for every so many blocks. Count must be a positive multiple of that.
func (w *writer) loop(name, moreParams string, blocksAtOnce, blockBytes int, body func(cursor)) {
	w.Function(name)
	w.Attributes(attr.NOSPLIT)
	w.SignatureExpr("func(pix *byte, stride int, blocks *byte, count int" + moreParams + ")")
	param := func(name string) reg.Register { return w.Load(w.Param(name), w.GP64()) }
	pix, stride, blocks, count, triple := param("pix"), param("stride"), param("blocks"), param("count"), w.GP64()
	w.LEAQ(operand.Mem{Base: stride, Index: stride, Scale: 2}, triple)
	w.Label("next")
	body(cursor{operand.Mem{Base: blocks}, [4]operand.Mem{
		{Base: pix}, {Base: pix, Index: stride, Scale: 1}, {Base: pix, Index: stride, Scale: 2}, {Base: pix, Index: triple, Scale: 1},
	}})
	w.ADDQ(operand.U32(blocksAtOnce*blockBytes), blocks)
	w.ADDQ(operand.U32(blocksAtOnce*16), pix)
	w.SUBQ(operand.U8(blocksAtOnce), count)
	w.JG(operand.LabelRef("next"))
	w.VZEROUPPER()
	w.RET()
}
