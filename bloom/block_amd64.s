//go:build !purego

#include "textflag.h"

// A block is one vector, so a key's eight bits are found, tested and set at once.
//
// DI the words   DX the number of blocks   Y1 the salts   Y2 a 1 in each lane

#define UNLESS_AVX2(portable) \
	CMPB ·hasAVX2(SB), $0; \
	JNE  2(PC); \
	JMP  portable(SB)

#define START \
	SHRQ     $2, DX; \
	VMOVDQU  ·salts(SB), Y1; \
	VPCMPEQD Y2, Y2, Y2; \
	VPSRLD   $31, Y2, Y2

// BLOCK leaves in AX the offset of the block that a hash's high half picks.
#define BLOCK(high) \
	MOVL  high, AX; \
	IMULQ DX, AX; \
	SHRQ  $32, AX; \
	SHLQ  $5, AX

// MASK leaves in Y0 the bits that a hash's low half picks, and in Y3 the block.
// The carry flag says whether the block has them all.
#define MASK(low) \
	VPBROADCASTD low, Y0; \
	VPMULLD      Y1, Y0, Y0; \
	VPSRLD       $27, Y0, Y0; \
	VPSLLVD      Y0, Y2, Y0; \
	VMOVDQU      (DI)(AX*1), Y3; \
	VPTEST       Y0, Y3

#define SET \
	VPOR    Y0, Y3, Y3; \
	VMOVDQU Y3, (DI)(AX*1)

// func addToBlock(words []uint64, hash uint64) bool
TEXT ·addToBlock(SB), NOSPLIT, $0-33
	UNLESS_AVX2(·addToBlockPortably)
	MOVQ  words_base+0(FP), DI
	MOVQ  words_len+8(FP), DX
	LEAQ  hash+24(FP), SI
	START
	BLOCK(4(SI))
	MASK((SI))
	SETCS ret+32(FP)
	SET
	VZEROUPPER
	RET

// func testBlock(words []uint64, hash uint64) bool
TEXT ·testBlock(SB), NOSPLIT, $0-33
	UNLESS_AVX2(·testBlockPortably)
	MOVQ  words_base+0(FP), DI
	MOVQ  words_len+8(FP), DX
	LEAQ  hash+24(FP), SI
	START
	BLOCK(4(SI))
	MASK((SI))
	SETCS ret+32(FP)
	VZEROUPPER
	RET

// func addToBlocks(words, hashes []uint64)
TEXT ·addToBlocks(SB), NOSPLIT, $0-48
	UNLESS_AVX2(·addToBlocksPortably)
	MOVQ words_base+0(FP), DI
	MOVQ words_len+8(FP), DX
	MOVQ hashes_base+24(FP), SI
	MOVQ hashes_len+32(FP), CX
	START

next:
	BLOCK(4(SI))
	MASK((SI))
	SET
	ADDQ $8, SI
	DECQ CX
	JNZ  next
	VZEROUPPER
	RET

// func testBlocks(words, hashes []uint64, present []bool)
TEXT ·testBlocks(SB), NOSPLIT, $0-72
	UNLESS_AVX2(·testBlocksPortably)
	MOVQ words_base+0(FP), DI
	MOVQ words_len+8(FP), DX
	MOVQ hashes_base+24(FP), SI
	MOVQ hashes_len+32(FP), CX
	MOVQ present_base+48(FP), BX
	START

next:
	BLOCK(4(SI))
	MASK((SI))
	SETCS (BX)
	INCQ  BX
	ADDQ  $8, SI
	DECQ  CX
	JNZ   next
	VZEROUPPER
	RET

// Without AVX-512, counting a lane's bits is two lookups of half bytes, as in package bitset, and two widening sums.
DATA laneTables<>+0(SB)/8, $0x0302020102010100
DATA laneTables<>+8(SB)/8, $0x0403030203020201
DATA laneTables<>+16(SB)/4, $0x0f0f0f0f
DATA laneTables<>+20(SB)/4, $0x01010101
GLOBL laneTables<>(SB), RODATA|NOPTR, $24

// func countLanes(words []uint64) (set int, passing uint64)
TEXT ·countLanes(SB), NOSPLIT, $0-40
	UNLESS_AVX2(·countLanesPortably)
	MOVQ           words_base+0(FP), SI
	MOVQ           words_len+8(FP), CX
	VBROADCASTI128 laneTables<>+0(SB), Y15
	VPBROADCASTD   laneTables<>+16(SB), Y14
	VPBROADCASTD   laneTables<>+20(SB), Y13
	VPSRLW         $8, Y13, Y12
	VPXOR          Y11, Y11, Y11 // the set bits, by lane
	VPXOR          X10, X10, X10 // the ways
	MOVBLZX        ·countsLanes(SB), AX

next:
	TESTL        AX, AX
	JEQ          lookUp
	VPOPCNTD     (SI), Y0
	JMP          counted

lookUp:
	VMOVDQU      (SI), Y0
	VPSRLW       $4, Y0, Y1
	VPAND        Y14, Y0, Y0
	VPAND        Y14, Y1, Y1
	VPSHUFB      Y0, Y15, Y0
	VPSHUFB      Y1, Y15, Y1
	VPADDB       Y1, Y0, Y0
	VPMADDUBSW   Y13, Y0, Y0
	VPMADDWD     Y12, Y0, Y0

counted:
	VPADDD       Y0, Y11, Y11
	VEXTRACTI128 $1, Y0, X1   // eight counts become four products, two, and one
	VPMULLW      X1, X0, X0
	VPSRLQ       $32, X0, X1
	VPMULUDQ     X1, X0, X0
	VPSRLDQ      $8, X0, X1
	VPMULUDQ     X1, X0, X0
	VPADDQ       X0, X10, X10
	ADDQ         $32, SI
	SUBQ         $4, CX
	JNZ          next
	VEXTRACTI128 $1, Y11, X0
	VPADDD       X0, X11, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	MOVQ         AX, set+24(FP)
	VMOVQ        X10, passing+32(FP)
	VZEROUPPER
	RET
