package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// writeTranspose adds the one encoding function that crosses lanes: it deals eight blocks into a Tile.
// For each row of pixels, blocks n and n+4 share a register, and four such registers are transposed.
func writeTranspose(c *build.Context) {
	c.Function("transposeAVX2")
	c.Attributes(attr.NOSPLIT)
	c.SignatureExpr("func(tile *byte, pix []byte, stride int, starts *byte)")
	tile, starts := operand.Mem{Base: c.Load(c.Param("tile"), c.GP64())}, operand.Mem{Base: c.Load(c.Param("starts"), c.GP64())}
	row, stride := c.Load(c.Param("pix").Base(), c.GP64()), c.Load(c.Param("stride"), c.GP64())
	var blocks [8]operand.Mem
	for n := range blocks {
		blocks[n] = operand.Mem{Base: row, Index: c.GP64(), Scale: 1}
		c.MOVQ(starts.Offset(8*n), blocks[n].Index)
	}
	for y := range 4 {
		var rows, mixed [4]reg.VecVirtual
		for n := range rows {
			rows[n], mixed[n] = c.YMM(), c.YMM()
			c.VBROADCASTI128(blocks[n], rows[n])
			c.VINSERTI128(operand.U8(1), blocks[n+4], rows[n], rows[n])
		}
		c.ADDQ(stride, row)
		for n := 0; n < 4; n += 2 {
			c.VPUNPCKLDQ(rows[n+1], rows[n], mixed[n])
			c.VPUNPCKHDQ(rows[n+1], rows[n], mixed[n+1])
		}
		for x := range 4 {
			if x%2 == 0 {
				c.VPUNPCKLQDQ(mixed[2+x/2], mixed[x/2], rows[x])
			} else {
				c.VPUNPCKHQDQ(mixed[2+x/2], mixed[x/2], rows[x])
			}
			c.VMOVDQU(rows[x], tile.Offset(32*(4*y+x)))
		}
	}
	c.VZEROUPPER()
	c.RET()
}
