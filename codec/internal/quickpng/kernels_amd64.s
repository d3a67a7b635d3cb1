//go:build !purego

#include "textflag.h"

// START loads a restorer's arguments. AX counts up to 0, from the ends of the row (DI) and the one above (BX).
// SI is in the line, X0 is the pixel to the left, X14 the bits to set, and X13 zero.
#define START \
	MOVQ row_base+0(FP), DI; \
	MOVQ row_len+8(FP), AX; \
	MOVQ above_base+24(FP), BX; \
	MOVQ line_base+48(FP), SI; \
	MOVQ step+72(FP), DX; \
	MOVL set+80(FP), CX; \
	MOVQ CX, X14; \
	PXOR X13, X13; \
	PXOR X0, X0; \
	ADDQ AX, DI; \
	ADDQ AX, BX; \
	NEGQ AX

// NEXT stores the pixel in X1, and goes back for any more. A row has at least one.
#define NEXT(label) \
	POR  X14, X1; \
	MOVL X1, (DI)(AX*1); \
	ADDQ DX, SI; \
	ADDQ $4, AX; \
	JL   label; \
	RET

// PAETH leaves in left what the function paeth returns, for 16-bit lanes. It overwrites X8 to X11.
#define PAETH(left, up, corner) \
	MOVO    corner, X8; \
	PADDW   X8, X8; \
	PADDW   corner, X8; \
	PSUBW   up, X8; \
	PSUBW   left, X8; \
	MOVO    left, X9; \
	PMINSW  up, X9; \
	PMAXSW  up, left; \
	MOVO    left, X10; \
	PCMPGTW X8, X10; \
	PCMPGTW X9, X8; \
	MOVO    corner, X11; \
	PXOR    X9, X11; \
	PAND    X10, X11; \
	PXOR    left, X9; \
	PXOR    X11, X9; \
	PAND    X8, X9; \
	PXOR    X9, left

TEXT ·restoreNoneSSE(SB), NOSPLIT, $0-84
	START

pixel:
	MOVL (SI), X1
	NEXT(pixel)

TEXT ·restoreSubSSE(SB), NOSPLIT, $0-84
	START

pixel:
	MOVL  (SI), X1
	PADDB X1, X0
	MOVO  X0, X1
	NEXT(pixel)

TEXT ·restoreUpSSE(SB), NOSPLIT, $0-84
	START

pixel:
	MOVL  (SI), X1
	MOVL  (BX)(AX*1), X2
	PADDB X2, X1
	NEXT(pixel)

// PAVGB rounds up, and so rounds down the inverses. X0 is kept inverted.
TEXT ·restoreAverageSSE(SB), NOSPLIT, $0-84
	START
	PCMPEQB X12, X12
	MOVO    X12, X0

pixel:
	MOVL  (SI), X1
	MOVL  (BX)(AX*1), X2
	PXOR  X12, X2
	PAVGB X2, X0
	PSUBB X1, X0
	MOVO  X0, X1
	PXOR  X12, X1
	NEXT(pixel)

// BELOW restores the pixel at a place in its line into left, and leaves it as bytes in X1. up then becomes the next one's corner.
#define BELOW(place, left, up, corner) \
	MOVL      place, X1; \
	PUNPCKLBW X13, X1; \
	PAETH(left, up, corner); \
	PADDB     X1, left; \
	MOVO      up, corner; \
	MOVO      left, X1; \
	PACKUSWB  X1, X1

TEXT ·restorePaethSSE(SB), NOSPLIT, $0-84
	START
	PXOR X3, X3

pixel:
	MOVL      (BX)(AX*1), X2
	PUNPCKLBW X13, X2
	BELOW((SI), X0, X2, X3)
	NEXT(pixel)

// X0, X4 and X6 are the latest pixel of each row, and X3, X5 and X7 the one above it.
TEXT ·restorePaethsSSE(SB), NOSPLIT, $0-112
	START
	MOVQ second+88(FP), R8
	MOVQ third+96(FP), R9
	MOVQ lineBytes+104(FP), R10
	SUBQ AX, R8
	SUBQ AX, R9
	PXOR X3, X3
	PXOR X4, X4
	PXOR X5, X5
	PXOR X6, X6
	PXOR X7, X7

pixel:
	MOVL      (BX)(AX*1), X2
	PUNPCKLBW X13, X2
	BELOW((SI), X0, X2, X3)
	MOVO      X1, X12
	BELOW((SI)(R10*1), X4, X0, X5)
	POR       X14, X1
	MOVL      X1, (R8)(AX*1)
	BELOW((SI)(R10*2), X6, X4, X7)
	POR       X14, X1
	MOVL      X1, (R9)(AX*1)
	MOVO      X12, X1
	NEXT(pixel)

// PREDICT leaves in a register the predictions for the eight bytes at an offset from AX. R9 is one pixel past BX.
#define PREDICT(offset, to) \
	MOVQ      offset(SI)(AX*1), to; \
	MOVQ      offset(R9)(AX*1), X2; \
	MOVQ      offset(BX)(AX*1), X3; \
	PUNPCKLBW X13, to; \
	PUNPCKLBW X13, X2; \
	PUNPCKLBW X13, X3; \
	PAETH(to, X2, X3)

TEXT ·subtractPaethSSE(SB), NOSPLIT, $0-80
	MOVQ residues_base+0(FP), DI
	MOVQ residues_len+8(FP), CX
	MOVQ row_base+24(FP), SI
	MOVQ above_base+48(FP), BX
	MOVQ step+72(FP), DX
	LEAQ (SI)(DX*1), R8
	LEAQ (BX)(DX*1), R9
	PXOR X13, X13
	XORQ AX, AX
	JMP  more

group:
	PREDICT(0, X0)
	PREDICT(8, X1)
	PACKUSWB X1, X0
	MOVOU    (R8)(AX*1), X1
	PSUBB    X0, X1
	MOVOU    X1, (DI)(AX*1)
	ADDQ     $16, AX

more:
	CMPQ AX, CX
	JL   group
	RET

// How often each byte of a group counts within it: 16 down to 1.
DATA weights<>+0(SB)/8, $0x000D000E000F0010
DATA weights<>+8(SB)/8, $0x0009000A000B000C
DATA weights<>+16(SB)/8, $0x0005000600070008
DATA weights<>+24(SB)/8, $0x0001000200030004
GLOBL weights<>(SB), RODATA|NOPTR, $32

// TOTAL adds up a register's four lanes in its first.
#define TOTAL(reg) PSHUFD $0x4E, reg, X3; PADDL X3, reg; PSHUFD $0xB1, reg, X3; PADDL X3, reg

// X0 is the sum so far, X1 the sum of those before each group, and X2 the weighted sum within the groups.
TEXT ·sumGroupsSSE(SB), NOSPLIT, $0-32
	MOVQ  data_base+0(FP), SI
	MOVQ  data_len+8(FP), CX
	MOVOU weights<>+0(SB), X8
	MOVOU weights<>+16(SB), X9
	PXOR  X0, X0
	PXOR  X1, X1
	PXOR  X2, X2
	PXOR  X13, X13
	JMP   more

group:
	MOVOU     (SI), X3
	MOVO      X3, X4
	MOVO      X3, X5
	PADDL     X0, X1
	PSADBW    X13, X3
	PADDL     X3, X0
	PUNPCKLBW X13, X4
	PUNPCKHBW X13, X5
	PMADDWL   X8, X4
	PMADDWL   X9, X5
	PADDL     X5, X4
	PADDL     X4, X2
	ADDQ      $16, SI

more:
	SUBQ  $16, CX
	JGE   group
	PSLLL $4, X1
	PADDL X1, X2
	TOTAL(X0)
	TOTAL(X2)
	MOVQ  X0, AX
	MOVL  AX, sum+24(FP)
	MOVQ  X2, AX
	MOVL  AX, sumOfSums+28(FP)
	RET
