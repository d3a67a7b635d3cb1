//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// SPLAT fills a register with one float.
#define SPLAT(from, reg) MOVSS from, reg; SHUFPS $0, reg, reg

// ADDROW adds the sample at AX in a row, times a weight, to X0.
#define ADDROW(row, weight) MOVUPS (row)(AX*1), X1; MULPS weight, X1; ADDPS X1, X0

// func loadSamplesSSE(dst []sample, src []byte, table *sampleTable)
TEXT ·loadSamplesSSE(SB), NOSPLIT, $0-56
	MOVQ  dst_base+0(FP), DI
	MOVQ  dst_len+8(FP), CX
	MOVQ  src_base+24(FP), SI
	MOVQ  table+48(FP), R8
	MOVSS $1.0, X4
	JMP   more

pixel:
	MOVBLZX  (SI), AX
	MOVBLZX  1(SI), BX
	MOVBLZX  2(SI), DX
	MOVBLZX  3(SI), R9
	MOVSS    sampleTable_colour(R8)(AX*4), X0
	MOVSS    sampleTable_colour(R8)(BX*4), X1
	MOVSS    sampleTable_colour(R8)(DX*4), X2
	UNPCKLPS X1, X0
	UNPCKLPS X4, X2
	MOVLHPS  X2, X0
	SHLQ     $4, R9
	MOVUPS   sampleTable_alpha(R8)(R9*1), X3
	MULPS    X3, X0
	MOVUPS   X0, (DI)
	ADDQ     $4, SI
	ADDQ     $sample__size, DI

more:
	DECQ CX
	JGE  pixel
	RET

// func scaleAcrossSSE(dst, src []sample, across []taps)
TEXT ·scaleAcrossSSE(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ src_base+24(FP), R8
	MOVQ across_base+48(FP), R9
	MOVQ across_len+56(FP), R10
	JMP  more

pixel:
	MOVQ  taps_first(R9), SI
	SHLQ  $4, SI
	ADDQ  R8, SI
	MOVQ  taps_weights(R9), BX
	MOVQ  (taps_weights+8)(R9), CX // never 0
	XORPS X0, X0

tap:
	SPLAT((BX), X2)
	MOVUPS (SI), X1
	MULPS  X2, X1
	ADDPS  X1, X0
	ADDQ   $4, BX
	ADDQ   $sample__size, SI
	DECQ   CX
	JGT    tap
	MOVUPS X0, (DI)
	ADDQ   $sample__size, DI
	ADDQ   $taps__size, R9

more:
	DECQ R10
	JGE  pixel
	RET

// func addRowsSSE(sums []sample, rows *[4][]sample, weights *[4]float32)
TEXT ·addRowsSSE(SB), NOSPLIT, $0-40
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), CX
	MOVQ rows+24(FP), AX
	MOVQ (AX), R8
	MOVQ 24(AX), R9
	MOVQ 48(AX), R10
	MOVQ 72(AX), R11
	MOVQ weights+32(FP), AX
	SPLAT((AX), X4)
	SPLAT(4(AX), X5)
	SPLAT(8(AX), X6)
	SPLAT(12(AX), X7)
	XORQ AX, AX
	JMP  more

pixel:
	MOVUPS (DI)(AX*1), X0
	ADDROW(R8, X4)
	ADDROW(R9, X5)
	ADDROW(R10, X6)
	ADDROW(R11, X7)
	MOVUPS X0, (DI)(AX*1)
	ADDQ   $sample__size, AX

more:
	DECQ CX
	JGE  pixel
	RET

// func roundSamplesSSE(dst []uint64, sums []sample, byAlpha bool)
TEXT ·roundSamplesSSE(SB), NOSPLIT, $0-49
	MOVQ     dst_base+0(FP), DI
	MOVQ     sums_base+24(FP), SI
	MOVQ     sums_len+32(FP), CX
	XORPS    X3, X3
	SPLAT($0.5, X4)
	MOVL     $const_wideOne, AX
	CVTSL2SS AX, X5
	SHUFPS   $0, X5, X5

	// Each sample is divided by (its alpha AND X6) OR X7. Colour is so divided by alpha or
	// by 1, and alpha by 1/64.
	MOVSS   $0.015625, X7
	PSLLO   $12, X7
	PCMPEQL X6, X6
	PSRLO   $4, X6
	CMPB    byAlpha+48(FP), $0
	JNE     more
	SPLAT($1.0, X1)
	ANDPS   X6, X1
	ORPS    X1, X7
	XORPS   X6, X6
	JMP     more

pixel:
	MOVUPS    (SI), X0
	PSHUFD    $0xFF, X0, X1
	ANDPS     X6, X1
	ORPS      X7, X1
	DIVPS     X1, X0
	MAXPS     X3, X0 // also turns not-a-number into 0
	ADDPS     X4, X0
	MINPS     X5, X0
	CVTTPS2PL X0, X0
	PACKSSLW  X0, X0
	MOVQ      X0, (DI)
	ADDQ      $sample__size, SI
	ADDQ      $8, DI

more:
	DECQ CX
	JGE  pixel
	RET
