#include "go_asm.h"
#include "textflag.h"

// Puts the low 16 bits of a register in all eight words of a vector.
#define BROADCAST(from, to) \
	MOVQ    from, to   \
	PSHUFLW $0, to, to \
	PSHUFD  $0, to, to

// X0 goes towards X1 by the top 8 bits of each word of at, as in lerp.
#define LERP(at) \
	MOVO   at, X2 \
	PSRLW  $8, X2 \
	PSUBW  X0, X1 \
	PMULLW X2, X1 \
	PSLLW  $8, X0 \
	PADDW  X9, X0 \
	PADDW  X1, X0 \
	PSRLW  $8, X0

// func bilinear(run []uint64, pix []byte, stride, x, y, dx, dy int) uint32
TEXT ·bilinear(SB), NOSPLIT, $0-92
	MOVQ run_base+0(FP), DI
	MOVQ run_len+8(FP), CX
	MOVQ pix_base+24(FP), SI
	MOVQ stride+48(FP), DX
	MOVQ x+56(FP), R8
	MOVQ y+64(FP), R9
	MOVQ dx+72(FP), R10
	MOVQ dy+80(FP), R11
	LEAQ (SI)(DX*1), R12 // the row below
	BROADCAST(R8, X3)
	BROADCAST(R9, X4)
	BROADCAST(R10, X5)
	BROADCAST(R11, X6)
	PCMPEQB X7, X7       // the bits in common
	PXOR X8, X8
	MOVQ $0x80, AX
	BROADCAST(AX, X9)
	TESTQ CX, CX
	JZ   done

next:
	MOVQ      R9, AX
	SARQ      $16, AX
	IMULQ     DX, AX
	MOVQ      R8, BX
	SARQ      $16, BX
	LEAQ      (AX)(BX*4), AX
	MOVQ      (SI)(AX*1), X0
	MOVQ      (R12)(AX*1), X1
	PAND      X0, X7
	PAND      X1, X7
	PUNPCKLBW X8, X0
	PUNPCKLBW X8, X1
	LERP(X4)
	PSHUFD    $0xee, X0, X1 // the right column
	LERP(X3)
	PSHUFLW   $0xd8, X0, X0 // red, blue, green, alpha
	MOVQ      X0, (DI)
	ADDQ      $8, DI
	ADDQ      R10, R8
	ADDQ      R11, R9
	PADDW     X5, X3
	PADDW     X6, X4
	DECQ      CX
	JNZ       next

done:
	MOVQ X7, AX
	MOVQ AX, BX
	SHRQ $32, BX
	ANDL BX, AX
	MOVL AX, ret+88(FP)
	RET

// STRADDLE is straddle. It leaves the share in the top 8 bits of each word of a vector.
#define STRADDLE(at, size, before, after, share) \
	MOVL    at, after         \
	IMULQ   size, after       \
	ADDQ    $0x800000, after  \
	SHRQ    $24, after        \
	ADDQ    $128, after       \
	BROADCAST(after, share)   \
	PSLLW   $8, share         \
	SHRQ    $8, after         \
	MOVQ    after, before     \
	CMOVQEQ size, before      \
	DECQ    before            \
	CMPQ    after, size       \
	CMOVQEQ R13, after

// func sumTaps(l *mipLevel, t *taps) uint64
TEXT ·sumTaps(SB), NOSPLIT, $0-24
	MOVQ l+0(FP), SI
	MOVQ t+8(FP), DI
	MOVL taps_u(DI), R8
	MOVL taps_v(DI), R9
	MOVQ taps_count(DI), CX
	XORL R13, R13
	PXOR X7, X7
	PXOR X8, X8
	MOVQ $0x80, AX
	BROADCAST(AX, X9)

next:
	STRADDLE(R8, mipLevel_width(SI), AX, BX, X3)
	STRADDLE(R9, mipLevel_height(SI), R10, R11, X4)
	IMULQ     mipLevel_stride(SI), R10
	IMULQ     mipLevel_stride(SI), R11
	ADDQ      mipLevel_pix(SI), R10
	ADDQ      mipLevel_pix(SI), R11
	MOVL      (R10)(AX*4), X0
	MOVL      (R10)(BX*4), X5
	MOVL      (R11)(AX*4), X1
	MOVL      (R11)(BX*4), X6
	PUNPCKLLQ X5, X0
	PUNPCKLLQ X6, X1
	PUNPCKLBW X8, X0
	PUNPCKLBW X8, X1
	LERP(X4)
	PSHUFD    $0xee, X0, X1 // the right column
	LERP(X3)
	PADDW     X0, X7
	ADDL      taps_stepU(DI), R8
	ADDL      taps_stepV(DI), R9
	DECQ      CX
	JNZ       next
	PSHUFLW   $0xd8, X7, X7 // red, blue, green, alpha
	MOVQ      X7, ret+16(FP)
	RET
