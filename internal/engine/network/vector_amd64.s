//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A Row is four registers, Y0 to Y3.

// APPLY runs op on the row and each of the CX rows whose numbers lie at SI.
#define APPLY(op, loop, end) \
	TESTQ CX, CX;               \
	JZ    end;                  \
loop:                           \
	MOVL  -4(SI)(CX*4), AX;     \
	SHLQ  $7, AX;               \
	ADDQ  BX, AX;               \
	op    (AX), Y0, Y0;         \
	op    32(AX), Y1, Y1;       \
	op    64(AX), Y2, Y2;       \
	op    96(AX), Y3, Y3;       \
	DECQ  CX;                   \
	JNZ   loop;                 \
end:

// func updateAVX2(to, from *Row, rows []Row, added, removed []int32)
TEXT ·updateAVX2(SB), NOSPLIT, $0-88
	MOVQ    from+8(FP), AX
	VMOVDQU (AX), Y0
	VMOVDQU 32(AX), Y1
	VMOVDQU 64(AX), Y2
	VMOVDQU 96(AX), Y3
	MOVQ    rows_base+16(FP), BX
	MOVQ    added_base+40(FP), SI
	MOVQ    added_len+48(FP), CX
	APPLY(VPADDW, adding, addedAll)
	MOVQ    removed_base+64(FP), SI
	MOVQ    removed_len+72(FP), CX
	APPLY(VPSUBW, removing, removedAll)
	MOVQ    to+0(FP), AX
	VMOVDQU Y0, (AX)
	VMOVDQU Y1, 32(AX)
	VMOVDQU Y2, 64(AX)
	VMOVDQU Y3, 96(AX)
	VZEROUPPER
	RET

// CLIP loads a part of the row at AX, kept between Y14 and Y15.
#define CLIP(offset, part) \
	VPMAXSW offset(AX), Y14, part; \
	VPMINSW Y15, part, part

// DOT multiplies the row by the one at SI and leaves eight partial sums. It moves SI to the next row.
#define DOT(sums) \
	VPMADDWD (SI), Y0, sums;  \
	VPMADDWD 32(SI), Y1, Y4;  \
	VPMADDWD 64(SI), Y2, Y5;  \
	VPMADDWD 96(SI), Y3, Y6;  \
	VPADDD   Y4, sums, sums;  \
	VPADDD   Y5, Y6, Y6;      \
	VPADDD   Y6, sums, sums;  \
	ADDQ     $128, SI

// FOUR does DOT on four rows. Each half of sums then holds half of each one's sum.
#define FOUR(sums) \
	DOT(sums);              \
	DOT(Y7);                \
	VPHADDD Y7, sums, sums; \
	DOT(Y7);                \
	DOT(Y8);                \
	VPHADDD Y8, Y7, Y7;     \
	VPHADDD Y7, sums, sums

// MIX works out eight mixers.
#define MIX(offset, units) \
	FOUR(Y9);                                    \
	FOUR(Y10);                                   \
	VPERM2I128 $0x21, Y10, Y9, Y7;               \
	VPBLENDD   $0xf0, Y10, Y9, Y9;               \
	VPADDD     Y7, Y9, Y9;                       \
	VPADDD     (Mixing_Bias+offset)(BX), Y9, Y9; \
	VPMAXSD    Y14, Y9, Y9;                      \
	VPSRLD     $8, Y9, units

// ACTIVATE clips the row at AX to between 0 and HiddenOne, and leaves in Y11 and Y12 the mixers at BX.
#define ACTIVATE \
	VPXOR    Y14, Y14, Y14;          \
	VPCMPEQW Y15, Y15, Y15;          \
	VPSRLW   $8, Y15, Y15;           \
	CLIP(0, Y0);                     \
	CLIP(32, Y1);                    \
	CLIP(64, Y2);                    \
	CLIP(96, Y3);                    \
	LEAQ     Mixing_Weights(BX), SI; \
	MIX(0, Y11);                     \
	MIX(32, Y12)

// WEIGH leaves eight partial sums of the head at DX, and moves DX to the next.
#define WEIGH(sums) \
	LEAQ    Head_Hidden(DX), SI;           \
	DOT(sums);                             \
	VPMULLD Head_Mixers(DX), Y11, Y4;      \
	VPMULLD (Head_Mixers+32)(DX), Y12, Y5; \
	VPADDD  Y4, sums, sums;                \
	VPADDD  Y5, sums, sums;                \
	ADDQ    $Head__size, DX

// func outputAVX2(hidden *Row, mixing *Mixing, head *Head) int32
TEXT ·outputAVX2(SB), NOSPLIT, $0-28
	MOVQ         hidden+0(FP), AX
	MOVQ         mixing+8(FP), BX
	MOVQ         head+16(FP), DX
	ACTIVATE
	WEIGH(Y13)
	VEXTRACTI128 $1, Y13, X1
	VPADDD       X13, X1, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X0, X1, X0
	VPSHUFD      $0xb1, X0, X1
	VPADDD       X0, X1, X0
	VMOVD        X0, AX
	MOVL         AX, ret+24(FP)
	VZEROUPPER
	RET

// func outputsAVX2(hidden *Row, mixing *Mixing, heads *[3]Head) (a, b, c int32)
TEXT ·outputsAVX2(SB), NOSPLIT, $0-36
	MOVQ         hidden+0(FP), AX
	MOVQ         mixing+8(FP), BX
	MOVQ         heads+16(FP), DX
	ACTIVATE
	WEIGH(Y8)
	WEIGH(Y9)
	WEIGH(Y10)
	VPHADDD      Y9, Y8, Y8
	VPHADDD      Y10, Y10, Y10
	VPHADDD      Y10, Y8, Y8
	VEXTRACTI128 $1, Y8, X1
	VPADDD       X8, X1, X0
	VMOVD        X0, AX
	VPEXTRD      $1, X0, BX
	VPEXTRD      $2, X0, CX
	MOVL         AX, a+24(FP)
	MOVL         BX, b+28(FP)
	MOVL         CX, c+32(FP)
	VZEROUPPER
	RET
