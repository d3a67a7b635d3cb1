//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The number of bits in each value of a nibble.
DATA nibbleBits<>+0(SB)/8, $0x0302020102010100
DATA nibbleBits<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleBits<>(SB), RODATA|NOPTR, $16

// DIFFER leaves in out, for each byte of one half of the stencil at SI, how many steep slopes differ.
#define DIFFER(offset, view, out) \
	VPXOR   (stencil_rising+offset)(SI), view, out \
	VPAND   (stencil_steep+offset)(SI), out, out \
	VPSRLW  $4, out, Y2 \
	VPAND   Y12, out, out \
	VPAND   Y12, Y2, Y2 \
	VPSHUFB out, Y13, out \
	VPSHUFB Y2, Y13, Y2 \
	VPADDB  Y2, out, out

// func countDifferingAVX2(counts []uint16, list []stencil, with *slopes)
TEXT ·countDifferingAVX2(SB), NOSPLIT, $0-56
	MOVQ  counts_base+0(FP), DI
	MOVQ  list_base+24(FP), SI
	MOVQ  list_len+32(FP), CX
	MOVQ  with+48(FP), AX
	TESTQ CX, CX
	JZ    done
	VMOVDQU        (AX), Y10
	VMOVDQU        32(AX), Y11
	MOVL           $15, AX
	VMOVD          AX, X12
	VPBROADCASTB   X12, Y12
	VBROADCASTI128 nibbleBits<>(SB), Y13
	VPXOR          X9, X9, X9

next:
	DIFFER(0, Y10, Y0)
	DIFFER(32, Y11, Y1)
	VPADDB       Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDB       X1, X0, X0
	VPSRLDQ      $8, X0, X1
	VPADDB       X1, X0, X0
	VPSADBW      X9, X0, X0
	VMOVD        X0, AX
	MOVW         AX, (DI)
	ADDQ         $stencil__size, SI
	ADDQ         $2, DI
	DECQ         CX
	JNZ          next
	VZEROUPPER

done:
	RET

// PROBE takes four row pairs at AX, turned right by Y8 and inverted by Y10, into none and one.
#define PROBE(offset, none, one) \
	VMOVDQU offset(SI)(AX*8), Y11 \
	VPSRLVQ Y8, Y11, Y12 \
	VPSLLVQ Y9, Y11, Y11 \
	VPOR    Y12, Y11, Y11 \
	VPXOR   Y10, Y11, Y11 \
	VPAND   Y11, one, one \
	VPOR    none, one, one \
	VPAND   Y11, none, none

// func probeShiftsAVX2(found *shifts, pairs *rowPairs, probes *[probeCount]probe) bool
TEXT ·probeShiftsAVX2(SB), NOSPLIT, $0-25
	MOVQ found+0(FP), DI
	MOVQ pairs+8(FP), SI
	MOVQ probes+16(FP), BX
	MOVQ $const_probeCount, CX
	MOVQ $64, AX
	VMOVQ        AX, X13
	VPBROADCASTQ X13, Y13
	VPCMPEQB     Y0, Y0, Y0
	VMOVDQA      Y0, Y1
	VMOVDQA      Y0, Y2
	VMOVDQA      Y0, Y3
	VMOVDQA      Y0, Y4
	VMOVDQA      Y0, Y5
	VMOVDQA      Y0, Y6
	VMOVDQA      Y0, Y7
	VPSRLQ       $56, Y0, Y14

next:
	MOVBQZX      probe_row(BX), AX
	VPBROADCASTB probe_turn(BX), Y8
	VPBROADCASTB probe_falls(BX), Y10
	VPAND        Y14, Y8, Y8
	VPSUBQ       Y8, Y13, Y9
	PROBE(0, Y0, Y4)
	PROBE(32, Y1, Y5)
	PROBE(64, Y2, Y6)
	PROBE(96, Y3, Y7)
	ADDQ         $probe__size, BX
	DECQ         CX
	JNZ          next

	VMOVDQU Y0, (shifts_none+0)(DI)
	VMOVDQU Y1, (shifts_none+32)(DI)
	VMOVDQU Y2, (shifts_none+64)(DI)
	VMOVDQU Y3, (shifts_none+96)(DI)
	VMOVDQU Y4, (shifts_one+0)(DI)
	VMOVDQU Y5, (shifts_one+32)(DI)
	VMOVDQU Y6, (shifts_one+64)(DI)
	VMOVDQU Y7, (shifts_one+96)(DI)
	VPOR    Y5, Y4, Y4
	VPOR    Y7, Y6, Y6
	VPOR    Y6, Y4, Y4
	VPTEST  Y4, Y4
	SETNE   ret+24(FP)
	VZEROUPPER
	RET

// func addRowAVX2(sums []rgba, pixels []byte, weight float32)
TEXT ·addRowAVX2(SB), NOSPLIT, $0-52
	MOVQ         sums_base+0(FP), DI
	MOVQ         sums_len+8(FP), CX
	MOVQ         pixels_base+24(FP), SI
	VMOVSS       weight+48(FP), X4
	VBROADCASTSS X4, X4
	MOVL         $0x3B808081, AX // 1/255
	VMOVD        AX, X5
	VBROADCASTSS X5, X5

pixel:
	VPMOVZXBD (SI), X0
	VCVTDQ2PS X0, X0
	VPERMILPS $0xFF, X0, X1
	VMULPS    X4, X1, X1
	VMULPS    X5, X1, X2
	VMULPS    X2, X0, X0
	VBLENDPS  $8, X1, X0, X0
	VADDPS    (DI), X0, X0
	VMOVUPS   X0, (DI)
	ADDQ      $4, SI
	ADDQ      $16, DI
	DECQ      CX
	JNZ       pixel
	RET
