//go:build !purego

#include "textflag.h"

// A Row is two registers.

// APPLY runs op on Y0 and Y1 with each of the CX rows whose numbers lie at SI.
#define APPLY(op, loop, end) \
	TESTQ CX, CX;             \
	JZ    end;                \
loop:                         \
	MOVL  -4(SI)(CX*4), AX;   \
	SHLQ  $6, AX;             \
	op    (BX)(AX*1), Y0, Y0; \
	op    32(BX)(AX*1), Y1, Y1; \
	DECQ  CX;                 \
	JNZ   loop;               \
end:

// func updateAVX2(to, from *Row, rows []Row, added, removed []int32)
TEXT ·updateAVX2(SB), NOSPLIT, $0-88
	MOVQ    from+8(FP), AX
	VMOVDQU (AX), Y0
	VMOVDQU 32(AX), Y1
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
	VZEROUPPER
	RET

// func dotAVX2(hidden, weights *Row) int32
TEXT ·dotAVX2(SB), NOSPLIT, $0-20
	MOVQ         hidden+0(FP), AX
	MOVQ         weights+8(FP), BX
	VPXOR        Y2, Y2, Y2
	VPCMPEQW     Y3, Y3, Y3
	VPSRLW       $8, Y3, Y3       // HiddenOne
	VPMAXSW      (AX), Y2, Y0
	VPMAXSW      32(AX), Y2, Y1
	VPMINSW      Y3, Y0, Y0
	VPMINSW      Y3, Y1, Y1
	VPMADDWD     (BX), Y0, Y0
	VPMADDWD     32(BX), Y1, Y1
	VPADDD       Y0, Y1, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X0, X1, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X0, X1, X0
	VPSHUFD      $0xb1, X0, X1
	VPADDD       X0, X1, X0
	VMOVD        X0, AX
	MOVL         AX, ret+16(FP)
	VZEROUPPER
	RET
