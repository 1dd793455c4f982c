//go:build !purego

#include "textflag.h"

// A Vector is eight registers. EACH runs a step on the offset and the register of each.
#define EACH(step) \
	step(0, Y0); step(32, Y1); step(64, Y2); step(96, Y3); \
	step(128, Y4); step(160, Y5); step(192, Y6); step(224, Y7)

// ROWS runs a step on each of the CX rows at BX whose numbers lie at SI, with the row at AX.
#define ROWS(step) \
	TESTQ   CX, CX;   \
	JZ      end;      \
loop:                 \
	MOVWQZX (SI), AX; \
	SHLQ    $8, AX;   \
	ADDQ    BX, AX;   \
	EACH(step);       \
	ADDQ    $2, SI;   \
	DECQ    CX;       \
	JNZ     loop;     \
end:

// LIMITS puts 0 in Y14 and 1 in Y15.
#define LIMITS \
	VXORPS       Y14, Y14, Y14;   \
	MOVL         $0x3f800000, AX; \
	VMOVD        AX, X15;         \
	VBROADCASTSS X15, Y15

#define ZERO(offset, part) VXORPS part, part, part
#define SUM(offset, part) VADDPS offset(AX), part, part
#define CLIP(offset, part) VMAXPS Y14, part, part; VMINPS Y15, part, part; VMOVUPS part, offset(DI)

// func activateAVX2(units *Vector, rows []Vector, on []uint16)
TEXT ·activateAVX2(SB), NOSPLIT, $0-56
	MOVQ units+0(FP), DI
	MOVQ rows_base+8(FP), BX
	MOVQ on_base+32(FP), SI
	MOVQ on_len+40(FP), CX
	LIMITS
	EACH(ZERO)
	ROWS(SUM)
	EACH(CLIP)
	VZEROUPPER
	RET

#define LESS $1
#define PASS(offset, part) \
	VMOVUPS offset(DI), Y8;        \
	VCMPPS  LESS, Y8, Y14, part;   \
	VCMPPS  LESS, Y15, Y8, Y8;     \
	VANDPS  Y8, part, part;        \
	VANDPS  offset(DX), part, part
#define CORRECT(offset, part) VMULPS offset(AX), Y13, Y8; VADDPS part, Y8, Y8; VMOVUPS Y8, offset(AX)

// func correctAVX2(rows []Vector, on []uint16, units, change *Vector, keep float32)
TEXT ·correctAVX2(SB), NOSPLIT, $0-68
	MOVQ         rows_base+0(FP), BX
	MOVQ         on_base+24(FP), SI
	MOVQ         on_len+32(FP), CX
	MOVQ         units+48(FP), DI
	MOVQ         change+56(FP), DX
	VBROADCASTSS keep+64(FP), Y13
	LIMITS
	EACH(PASS)
	ROWS(CORRECT)
	VZEROUPPER
	RET

#define MULTIPLY(offset, part) VMOVUPS offset(AX), part; VMULPS offset(BX), part, part; VADDPS part, Y8, Y8

// func dotAVX2(a, b *Vector) float32
TEXT ·dotAVX2(SB), NOSPLIT, $0-20
	MOVQ         a+0(FP), AX
	MOVQ         b+8(FP), BX
	VXORPS       Y8, Y8, Y8
	EACH(MULTIPLY)
	VEXTRACTF128 $1, Y8, X1
	VADDPS       X1, X8, X0
	VMOVHLPS     X0, X0, X1
	VADDPS       X1, X0, X0
	VMOVSHDUP    X0, X1
	VADDSS       X1, X0, X0
	VMOVSS       X0, ret+16(FP)
	VZEROUPPER
	RET

#define ADD(offset, part) VMULPS offset(BX), Y8, part; VADDPS offset(AX), part, part; VMOVUPS part, offset(AX)

// func addAVX2(to, v *Vector, times float32)
TEXT ·addAVX2(SB), NOSPLIT, $0-20
	MOVQ         to+0(FP), AX
	MOVQ         v+8(FP), BX
	VBROADCASTSS times+16(FP), Y8
	EACH(ADD)
	VZEROUPPER
	RET
