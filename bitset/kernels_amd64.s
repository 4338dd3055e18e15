//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The kernels take 16 words at a step: as four vectors with AVX2, or as two with AVX-512.
//
// AX the operation   SI a   DI b   CX the words left   DX the stride of b

#define LOAD2(OP) \
	VMOVDQU (DI), Y0; OP (SI), Y0, Y0; \
	VMOVDQU 32(DI), Y1; OP 32(SI), Y1, Y1; \
	VMOVDQU 64(DI), Y2; OP 64(SI), Y2, Y2; \
	VMOVDQU 96(DI), Y3; OP 96(SI), Y3, Y3

#define LOAD512(OP) \
	VMOVDQU64 (DI), Z0; OP (SI), Z0, Z0; \
	VMOVDQU64 64(DI), Z1; OP 64(SI), Z1, Z1

// LOOP runs LOAD(OP) and STEP over all the words, if the operation in AX is code.
#define LOOP(code, LOAD, OP, STEP, loop, done) \
	CMPQ AX, $code; \
	JNE  done; \
	PCALIGN $32; \
loop: \
	LOAD(OP); \
	STEP; \
	ADDQ $128, SI; \
	ADDQ DX, DI; \
	SUBQ $16, CX; \
	JNZ  loop; \
done:

#define LOOPS2(STEP) \
	LOOP(const_and, LOAD2, VPAND, STEP, and2, notAnd2) \
	LOOP(const_andNot, LOAD2, VPANDN, STEP, andNot2, notAndNot2) \
	LOOP(const_or, LOAD2, VPOR, STEP, or2, notOr2) \
	LOOP(const_xor, LOAD2, VPXOR, STEP, xor2, notXor2)

#define LOOPS512(STEP) \
	LOOP(const_and, LOAD512, VPANDQ, STEP, and512, notAnd512) \
	LOOP(const_andNot, LOAD512, VPANDNQ, STEP, andNot512, notAndNot512) \
	LOOP(const_or, LOAD512, VPORQ, STEP, or512, notOr512) \
	LOOP(const_xor, LOAD512, VPXORQ, STEP, xor512, notXor512)

#define STORE2 VMOVDQU Y0, (SI); VMOVDQU Y1, 32(SI); VMOVDQU Y2, 64(SI); VMOVDQU Y3, 96(SI)
#define STORE512 VMOVDQU64 Z0, (SI); VMOVDQU64 Z1, 64(SI)

// func combineVectors(op operation, a, b *uint64, n, stride int)
TEXT ·combineVectors(SB), NOSPLIT, $0-40
	MOVQ op+0(FP), AX
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DI
	MOVQ n+24(FP), CX
	MOVQ stride+32(FP), DX
	CMPB ·hasAVX512(SB), $0
	JEQ  avx2
	LOOPS512(STORE512)
	VZEROUPPER
	RET

avx2:
	LOOPS2(STORE2)
	VZEROUPPER
	RET

// func fillVectors(a *uint64, n int, word uint64)
TEXT ·fillVectors(SB), NOSPLIT, $0-24
	MOVQ         a+0(FP), SI
	MOVQ         n+8(FP), CX
	VPBROADCASTQ word+16(FP), Y0

next:
	VMOVDQU Y0, (SI); VMOVDQU Y0, 32(SI); VMOVDQU Y0, 64(SI); VMOVDQU Y0, 96(SI)
	ADDQ    $128, SI
	SUBQ    $16, CX
	JNZ     next
	VZEROUPPER
	RET

// Without AVX-512, counting looks up each half byte in a 16-entry table with VPSHUFB.
// A carry-save adder first folds four vectors into running ones and twos and
// one vector of fours, so that only that one needs the lookup.
//
// Y8 ones   Y9 twos   Y10 the count   Y13 zero   Y14 0x0f in each byte   Y15 the table

DATA nibbleCounts<>+0(SB)/8, $0x0302020102010100
DATA nibbleCounts<>+8(SB)/8, $0x0403030203020201
DATA nibbleCounts<>+16(SB)/8, $0x0f0f0f0f0f0f0f0f
GLOBL nibbleCounts<>(SB), RODATA|NOPTR, $24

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

#define COUNT2 CARRY(Y0, Y1, Y8); CARRY(Y2, Y3, Y8); CARRY(Y0, Y2, Y9); TALLY(Y0)
#define COUNT512 VPOPCNTQ Z0, Z0; VPOPCNTQ Z1, Z1; VPADDQ Z0, Z1, Z0; VPADDQ Z0, Z10, Z10

// func countVectors(op operation, a, b *uint64, n int) int
TEXT ·countVectors(SB), NOSPLIT, $0-40
	MOVQ          op+0(FP), AX
	MOVQ          a+8(FP), SI
	MOVQ          b+16(FP), DI
	MOVQ          n+24(FP), CX
	MOVQ          $128, DX
	VPXOR         Y10, Y10, Y10
	CMPB          ·hasAVX512(SB), $0
	JEQ           avx2
	LOOPS512(COUNT512)
	VEXTRACTI64X4 $1, Z10, Y0
	VPADDQ        Y0, Y10, Y10
	JMP           sum

avx2:
	VBROADCASTI128 nibbleCounts<>+0(SB), Y15
	VPBROADCASTQ   nibbleCounts<>+16(SB), Y14
	VPXOR          Y13, Y13, Y13
	VPXOR          Y8, Y8, Y8
	VPXOR          Y9, Y9, Y9
	LOOPS2(COUNT2)
	VPADDQ         Y10, Y10, Y10 // (fours*2 + twos)*2 + ones
	TALLY(Y9)
	VPADDQ         Y10, Y10, Y10
	TALLY(Y8)

sum:
	VEXTRACTI128 $1, Y10, X0
	VPADDQ       X10, X0, X0
	VPSRLDQ      $8, X0, X1
	VPADDQ       X1, X0, X0
	VMOVQ        X0, ret+32(FP)
	VZEROUPPER
	RET
