#include "go_asm.h"
#include "textflag.h"

#define IN      SI
#define OUT     DI
#define BITS    R8
#define COUNT   R9 // only its low 6 bits count, so that a whole entry can be taken from it
#define IN_END  R10
#define OUT_END R11
#define CODES   R12
#define START   R13
#define ENTRY   AX

// REFILL makes all 64 of BITS input, and counts 56 or more of them as read.
#define REFILL \
	SHLXQ COUNT, (IN), BX \
	ORQ   BX, BITS        \
	MOVL  COUNT, BX       \
	NOTL  BX              \
	ANDL  $63, BX         \
	SHRL  $3, BX          \
	ADDQ  BX, IN          \
	ORL   $56, COUNT

#define LOOK_UP \
	MOVL BITS, BX                        \
	ANDL $((1<<const_literalBits)-1), BX \
	MOVL codes_literals(CODES)(BX*4), ENTRY

#define LITERAL \
	SHRXQ ENTRY, BITS, BITS \
	SUBL  ENTRY, COUNT      \
	RORXL $16, ENTRY, CX    \
	LOOK_UP                 \
	MOVB  CX, (OUT)         \
	INCQ  OUT

// VALUE is entry.value. It uses BX.
#define VALUE(entry, bits, result) \
	BZHIQ entry, bits, result \
	RORXL $8, entry, BX       \
	ANDL  $15, BX             \
	SHRXQ BX, result, result  \
	MOVL  entry, BX           \
	SHRL  $16, BX             \
	ADDQ  BX, result

// func bulkAssembly(c *codes, src, dst []byte, at uint, out int) (newAt uint, newOut int)
TEXT ·bulkAssembly(SB), NOSPLIT, $0-88
	MOVQ  c+0(FP), CODES
	MOVQ  src_base+8(FP), IN
	MOVQ  src_len+16(FP), IN_END
	LEAQ  -const_inputMargin(IN)(IN_END*1), IN_END
	MOVQ  dst_base+32(FP), START
	MOVQ  dst_len+40(FP), OUT_END
	LEAQ  -const_outputMargin(START)(OUT_END*1), OUT_END
	MOVQ  out+64(FP), OUT
	ADDQ  START, OUT
	MOVQ  at+56(FP), CX
	MOVQ  CX, BX
	SHRQ  $3, BX
	ADDQ  BX, IN
	ANDL  $7, CX
	XORL  BITS, BITS
	XORL  COUNT, COUNT
	REFILL
	SHRXQ CX, BITS, BITS
	SUBL  CX, COUNT
	LOOK_UP

	// A turn takes 48 bits at most after a refill, so the next entry can always be looked up.
turn:
	CMPQ  IN, IN_END
	JA    done
	CMPQ  OUT, OUT_END
	JA    done
	REFILL
	TESTL $const_isLiteral, ENTRY
	JZ    match
	LITERAL
	TESTL $const_isLiteral, ENTRY
	JZ    refill
	LITERAL
	TESTL $const_isLiteral, ENTRY
	JZ    refill
	LITERAL
	TESTL $const_isLiteral, ENTRY
	JZ    refill
	LITERAL
	JMP   turn

refill:
	REFILL

match:
	TESTL   $(const_isLink|const_isEnd|const_isInvalid), ENTRY
	JNZ     done
	SHRXQ   ENTRY, BITS, R15
	MOVBLZX R15, DX // distanceBits is 8
	MOVL    codes_distances(CODES)(DX*4), DX
	TESTL   $(const_isLink|const_isInvalid), DX
	JNZ     longDistanceCode

distance:
	VALUE(ENTRY, BITS, CX) // the length
	VALUE(DX, R15, R14)
	MOVQ  OUT, BX
	SUBQ  START, BX
	CMPQ  R14, BX
	JA    done
	SHRXQ DX, R15, BITS
	SUBL  ENTRY, COUNT
	SUBL  DX, COUNT
	LOOK_UP
	MOVQ  OUT, DX
	ADDQ  CX, OUT
	CMPQ  R14, $16
	JB    near
	NEGQ  R14

farCopy:
	MOVOU (DX)(R14*1), X0
	MOVOU X0, (DX)
	ADDQ  $16, DX
	CMPQ  DX, OUT
	JB    farCopy
	JMP   turn

near:
	CMPQ R14, $8
	JB   period
	NEGQ R14

nearCopy:
	MOVQ (DX)(R14*1), BX
	MOVQ BX, (DX)
	ADDQ $8, DX
	CMPQ DX, OUT
	JB   nearCopy
	JMP  turn

	// A short period is spread over a word, which is stored at whole periods.
period:
	MOVQ    DX, BX
	SUBQ    R14, BX
	LEAQ    ·wholePeriods(SB), R15
	MOVBLZX (R15)(R14*1), R15
	SHLQ    $3, R14
	BZHIQ   R14, (BX), CX

spread:
	SHLXQ R14, CX, BX
	ORQ   BX, CX
	ADDQ  R14, R14
	CMPQ  R14, $64
	JB    spread

periodCopy:
	MOVQ CX, (DX)
	ADDQ R15, DX
	CMPQ DX, OUT
	JB   periodCopy
	JMP  turn

longDistanceCode:
	TESTL $const_isLink, DX
	JZ    done
	MOVL  R15, BX
	ANDL  $((1<<const_maxCodeBits)-1), BX
	SHRL  $const_distanceBits, BX
	SHRL  $16, DX
	ADDL  BX, DX
	MOVL  codes_distances(CODES)(DX*4), DX
	TESTL $const_isInvalid, DX
	JZ    distance

done:
	SUBQ src_base+8(FP), IN
	SHLQ $3, IN
	ANDL $63, COUNT
	SUBQ COUNT, IN
	MOVQ IN, newAt+72(FP)
	SUBQ START, OUT
	MOVQ OUT, newOut+80(FP)
	RET
