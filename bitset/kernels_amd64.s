//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The counting kernels look up each half byte's count in a 16-entry table with VPSHUFB.
// A carry-save adder first folds four vectors into running ones and twos and
// one vector of fours, so that only that one needs the lookup.
//
// Y0-Y3 the next 16 words   Y8 ones   Y9 twos   Y10 the count of fours
// Y13 zero   Y14 0x0f in each byte   Y15 the table

DATA nibbleCounts<>+0(SB)/8, $0x0302020102010100
DATA nibbleCounts<>+8(SB)/8, $0x0403030203020201
DATA nibbleCounts<>+16(SB)/8, $0x0f0f0f0f0f0f0f0f
GLOBL nibbleCounts<>(SB), RODATA|NOPTR, $24

#define START \
	VBROADCASTI128 nibbleCounts<>+0(SB), Y15; \
	VPBROADCASTQ   nibbleCounts<>+16(SB), Y14; \
	VPXOR          Y13, Y13, Y13; \
	VPXOR          Y8, Y8, Y8; \
	VPXOR          Y9, Y9, Y9; \
	VPXOR          Y10, Y10, Y10

#define LOAD(p) \
	VMOVDQU (p), Y0; \
	VMOVDQU 32(p), Y1; \
	VMOVDQU 64(p), Y2; \
	VMOVDQU 96(p), Y3

// CARRY adds a and b into sum, bit by bit, and leaves the carries in a.
#define CARRY(a, b, sum) \
	VPXOR a, b, Y4; \
	VPAND b, a, a; \
	VPAND Y4, sum, b; \
	VPXOR Y4, sum, sum; \
	VPOR  b, a, a

// TALLY adds the count of each of v's four words to Y10.
#define TALLY(v) \
	VPSRLW  $4, v, Y4; \
	VPAND   Y14, v, v; \
	VPAND   Y14, Y4, Y4; \
	VPSHUFB v, Y15, v; \
	VPSHUFB Y4, Y15, Y4; \
	VPADDB  Y4, v, v; \
	VPSADBW Y13, v, v; \
	VPADDQ  v, Y10, Y10

#define STEP \
	CARRY(Y0, Y1, Y8); \
	CARRY(Y2, Y3, Y8); \
	CARRY(Y0, Y2, Y9); \
	TALLY(Y0)

// FINISH leaves (fours*2 + twos)*2 + ones in AX.
#define FINISH \
	VPADDQ       Y10, Y10, Y10; \
	TALLY(Y9); \
	VPADDQ       Y10, Y10, Y10; \
	TALLY(Y8); \
	VEXTRACTI128 $1, Y10, X0; \
	VPADDQ       X10, X0, X0; \
	VPSRLDQ      $8, X0, X1; \
	VPADDQ       X1, X0, X0; \
	VMOVQ        X0, AX; \
	VZEROUPPER

// func countAVX2(words *uint64, n int) int
TEXT ·countAVX2(SB), NOSPLIT, $0-24
	MOVQ words+0(FP), SI
	MOVQ n+8(FP), CX
	START

next:
	LOAD(SI)
	STEP
	ADDQ $128, SI
	SUBQ $16, CX
	JNZ  next
	FINISH
	MOVQ AX, ret+16(FP)
	RET

// func countAndAVX2(a, b *uint64, n int) int
TEXT ·countAndAVX2(SB), NOSPLIT, $0-32
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DI
	MOVQ n+16(FP), CX
	START

next:
	LOAD(SI)
	VPAND (DI), Y0, Y0
	VPAND 32(DI), Y1, Y1
	VPAND 64(DI), Y2, Y2
	VPAND 96(DI), Y3, Y3
	STEP
	ADDQ  $128, SI
	ADDQ  $128, DI
	SUBQ  $16, CX
	JNZ   next
	FINISH
	MOVQ  AX, ret+24(FP)
	RET

// COMBINE applies OP to all the words, if the operation in AX is code.
#define COMBINE(code, OP, loop, done) \
	CMPQ    AX, $code; \
	JNE     done; \
loop: \
	LOAD(DI); \
	OP      (SI), Y0, Y0; \
	OP      32(SI), Y1, Y1; \
	OP      64(SI), Y2, Y2; \
	OP      96(SI), Y3, Y3; \
	VMOVDQU Y0, (SI); \
	VMOVDQU Y1, 32(SI); \
	VMOVDQU Y2, 64(SI); \
	VMOVDQU Y3, 96(SI); \
	ADDQ    $128, SI; \
	ADDQ    $128, DI; \
	SUBQ    $16, CX; \
	JNZ     loop; \
done:

// func combineAVX2(op operation, a, b *uint64, n int)
TEXT ·combineAVX2(SB), NOSPLIT, $0-32
	MOVQ op+0(FP), AX
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DI
	MOVQ n+24(FP), CX
	COMBINE(const_and, VPAND, and, notAnd)
	COMBINE(const_andNot, VPANDN, andNot, notAndNot)
	COMBINE(const_or, VPOR, or, notOr)
	COMBINE(const_xor, VPXOR, xor, notXor)
	VZEROUPPER
	RET
