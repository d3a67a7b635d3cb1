#include "textflag.h"

// WEIGH adds four pixels of a row, as in weigh, to Y0. The weight is shifted left by 7 and
// the alpha by 1, so that the high half of their product is that product over 256.
#define WEIGH(row, weight) \
	VPMOVZXBW (row)(AX*4), Y1 \
	VPSHUFLW  $0xff, Y1, Y2   \
	VPSHUFHW  $0xff, Y2, Y2   \
	VPOR      Y11, Y2, Y2     \
	VPSRLW    $7, Y2, Y3      \
	VPADDW    Y3, Y2, Y2      \
	VPADDW    Y2, Y2, Y2      \
	VPMULHUW  weight, Y2, Y2  \
	VPOR      Y12, Y1, Y1     \
	VPMULLW   Y2, Y1, Y1      \
	VPADDW    Y1, Y0, Y0

#define WEIGHT(offset, to) \
	VPBROADCASTW offset(BX), to \
	VPSLLW       $7, to, to

// func mixAVX2(out []uint64, r0, r1, r2 *byte, weights *[3]uint16, solid uint32)
TEXT ·mixAVX2(SB), NOSPLIT, $0-60
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ r0+24(FP), R8
	MOVQ r1+32(FP), R9
	MOVQ r2+40(FP), R10
	MOVQ weights+48(FP), BX
	WEIGHT(0, Y8)
	WEIGHT(2, Y9)
	WEIGHT(4, Y10)
	VPCMPEQB Y14, Y14, Y14
	VPSRLW   $15, Y14, Y13
	VPSLLW   $7, Y13, Y13 // a half, for rounding
	VPSRLW   $8, Y14, Y11 // where alpha is ignored, every pixel weighs as an opaque one
	VPXOR    Y12, Y12, Y12
	MOVL     solid+56(FP), AX
	TESTL    AX, AX
	JZ       start
	VPSLLQ   $48, Y11, Y12 // otherwise the alpha lane sums 255 times the weight
	VPXOR    Y11, Y11, Y11

start:
	XORQ AX, AX

next:
	VMOVDQA  Y13, Y0
	WEIGH(R8, Y8)
	WEIGH(R9, Y9)
	WEIGH(R10, Y10)
	VPSRLW   $8, Y0, Y0
	VPSHUFLW $0xd8, Y0, Y0 // red, blue, green, alpha
	VPSHUFHW $0xd8, Y0, Y0
	VMOVDQU  Y0, (DI)(AX*8)
	ADDQ     $4, AX
	CMPQ     AX, CX
	JB       next
	VZEROUPPER
	RET

// CORNERS loads sixteen pixels of a row as the left and the right ones of eight squares.
#define CORNERS(row, left, right) \
	VMOVUPS (row)(AX*2), right                \
	VSHUFPS $0x88, 32(row)(AX*2), right, left \
	VSHUFPS $0xdd, 32(row)(AX*2), right, right

// TERM adds a corner's lowest channel times its weight to Y11, and moves on to the next channel.
#define TERM(corner, weight) \
	VPAND    Y14, corner, Y12 \
	VPMADDWD weight, Y12, Y12 \
	VPADDD   Y12, Y11, Y11    \
	VPSRLD   $8, corner, corner

// MEAN puts one channel's rounded mean into Y10. The sums are small enough for a float division to be exact.
#define MEAN(shift) \
	VPSRLD     $1, Y8, Y11     \
	TERM(Y0, Y4)               \
	TERM(Y1, Y5)               \
	TERM(Y2, Y6)               \
	TERM(Y3, Y7)               \
	VCVTDQ2PS  Y11, Y11        \
	VDIVPS     Y9, Y11, Y11    \
	VCVTTPS2DQ Y11, Y11        \
	VPSLLD     shift, Y11, Y11 \
	VPOR       Y11, Y10, Y10

// func halveAVX2(dst []byte, upper, lower *byte)
TEXT ·halveAVX2(SB), NOSPLIT, $0-40
	MOVQ     dst_base+0(FP), DI
	MOVQ     dst_len+8(FP), CX
	MOVQ     upper+24(FP), R8
	MOVQ     lower+32(FP), R9
	VPCMPEQB Y14, Y14, Y14
	VPSRLD   $31, Y14, Y13
	VPADDD   Y13, Y13, Y13 // 2
	VPSRLD   $24, Y14, Y14 // 255
	XORQ     AX, AX

next:
	CORNERS(R8, Y0, Y1)
	CORNERS(R9, Y2, Y3)
	VPSRLD $24, Y0, Y4
	VPSRLD $24, Y1, Y5
	VPSRLD $24, Y2, Y6
	VPSRLD $24, Y3, Y7
	VPADDD Y4, Y5, Y8
	VPADDD Y6, Y8, Y8
	VPADDD Y7, Y8, Y8
	VPADDD Y13, Y8, Y10
	VPSRLD $2, Y10, Y10
	VPSLLD $24, Y10, Y10

	// Where all four are hidden, each weighs 1.
	VPXOR     Y11, Y11, Y11
	VPCMPEQD  Y11, Y8, Y11
	VPSUBD    Y11, Y4, Y4
	VPSUBD    Y11, Y5, Y5
	VPSUBD    Y11, Y6, Y6
	VPSUBD    Y11, Y7, Y7
	VPSLLD    $2, Y11, Y11
	VPSUBD    Y11, Y8, Y8
	VCVTDQ2PS Y8, Y9
	MEAN($0)
	MEAN($8)
	MEAN($16)
	VPERMQ    $0xd8, Y10, Y10
	VMOVDQU   Y10, (DI)(AX*1)
	ADDQ      $32, AX
	CMPQ      AX, CX
	JB        next
	VZEROUPPER
	RET
