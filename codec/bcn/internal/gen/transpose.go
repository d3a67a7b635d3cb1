package main

import (
	"fmt"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// writeTranspose adds the one encoding function that crosses lanes: it deals eight blocks into a Tile.
// For each row of pixels, blocks n and n+4 share a register, and four such registers are transposed.
func writeTranspose(c *build.Context) {
	c.Function("transposeVector")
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

// transposeNEON is the same function for arm64, which takes four blocks at a time.
func transposeNEON() string {
	var code strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&code, "\t"+format+"\n", args...) }
	code.WriteString("\nTEXT ·transposeVector(SB), NOSPLIT, $0-48\n")
	line("MOVD tile+0(FP), R0\n\tMOVD pix_base+8(FP), R1\n\tMOVD stride+32(FP), R2\n\tMOVD starts+40(FP), R3")
	for half := range 2 {
		for n := range 4 {
			line("MOVD %d(R3), R%d\n\tADD R1, R%[2]d", 8*(4*half+n), 4+n)
		}
		for y := range 4 {
			for n := range 4 {
				line("VLD1.P (R%d)(R2), [V%d.S4]", 4+n, n)
			}
			for n := range 4 {
				line("VZIP%d V%d.S4, V%d.S4, V%d.S4", 1+n%2, n/2*2+1, n/2*2, 4+n)
			}
			for x := range 4 {
				line("VZIP%d V%d.D2, V%d.D2, V%d.D2", 1+x%2, 6+x/2, 4+x/2, x)
				line("FMOVQ F%d, %d(R0)", x, 32*(4*y+x)+16*half)
			}
		}
	}
	line("RET")
	return code.String()
}
