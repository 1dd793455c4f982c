//go:build !purego

#include "textflag.h"
#include "stages_amd64.h"

// This is portable.Expand, four children at a time, in one call for each node. The STAGE
// macros are lane.go, compiled by ../gen; they use every Y register and these four:
#define CONSTANTS AX
#define PARENT BX // moved along to the parent's lane
#define BLOCK CX
#define SPILLS R13

#define MOVES_LO R8
#define MOVES_HI R9
#define LOCATOR R10
#define CHILD R11 // the next to fill
#define BEST R12
#define OPEN R14 // a bit for each open lane of the block
#define NUMBER R15 // of the block's first lane, counted through the brood

// NEXT_MOVE takes the lowest move and rotates its square into DI. With none left it repeats SI.
#ifdef WIDE
#define NEXT_MOVE \
	TZCNTQ  MOVES_HI, DX;     \
	LEAQ    64(DX), DX;       \
	CMOVQCC DX, SI;           \
	TZCNTQ  MOVES_LO, DX;     \
	CMOVQCC DX, SI;           \
	MOVQ    MOVES_HI, DX;     \
	SBBQ    $0, DX;           \
	ANDQ    DX, MOVES_HI;     \
	BLSRQ   MOVES_LO, MOVES_LO; \
	ORL     SI, DI;           \
	RORL    $8, DI
#else
#define NEXT_MOVE \
	TZCNTQ  MOVES_LO, DX;       \
	CMOVQCC DX, SI;             \
	BLSRQ   MOVES_LO, MOVES_LO; \
	ORL     SI, DI;             \
	RORL    $8, DI
#endif

// CUT_OFF raises BEST by the block's results, which it leaves in Y0, and leaves if that is enough.
#define CUT_OFF \
	VMOVDQU      Block_Result(BLOCK), Y0;  \
	VEXTRACTI128 $1, Y0, X1;               \
	VPMAXSD      X0, X1, X1;               \
	VPSHUFD      $0x4e, X1, X2;            \
	VPMAXSD      X1, X2, X1;               \
	VMOVQ        X1, SI;                   \
	CMPQ         SI, BEST;                 \
	CMOVQGT      SI, BEST;                 \
	CMPQ         BEST, Block_Goal(PARENT); \
	JGE          done

#define LANE(field) field(BLOCK)(SI*8)
#define SEED(i) (Locator_Seeds+8*i)(LOCATOR)

DATA noBound<>(SB)/8, $-NO_BOUND
GLOBL noBound<>(SB), RODATA|NOPTR, $8

// func expandAVX2(constants, locator, parent, lane, brood) (open, best int)
TEXT ·expandAVX2(SB), 0, $1072-56
	MOVQ constants+0(FP), CONSTANTS
	MOVQ locator+8(FP), LOCATOR
	MOVQ parent+16(FP), PARENT
	MOVQ lane+24(FP), SI
	LEAQ (PARENT)(SI*8), PARENT
	MOVQ brood+32(FP), SI
	MOVQ Brood_Blocks(SI), BLOCK
	MOVQ Brood_Children(SI), CHILD
	LEAQ 31(SP), SPILLS
	ANDQ $-32, SPILLS
	MOVQ $-NO_BOUND, BEST
	XORL NUMBER, NUMBER
	MOVQ $0, open+40(FP)

	MOVQ    (Block_Lo+Plane_Moves)(PARENT), MOVES_LO
	POPCNTQ MOVES_LO, SI

#ifdef WIDE
	MOVQ    (Block_Hi+Plane_Moves)(PARENT), MOVES_HI
	POPCNTQ MOVES_HI, DI
	ADDQ    DI, SI

#endif
	MOVQ SI, unplayed-8(SP)

block:
	XORL      DI, DI
	NEXT_MOVE
	NEXT_MOVE
	NEXT_MOVE
	NEXT_MOVE
	VMOVD     DI, X0
	VPMOVZXBQ X0, Y0
	VMOVDQU   Y0, Block_Square(BLOCK)
	STAGE_PLAY

again:
	VMOVDQU   Block_State(BLOCK), Y0
	VMOVMSKPD Y0, SI
	TESTL     SI, SI
	JZ        quiet
	STAGE_FORCE
	JMP       again

quiet:
	STAGE_PROVE
	CUT_OFF
	STAGE_KEY
	CUT_OFF
	VPBROADCASTQ noBound<>(SB), Y1
	VPCMPEQQ     Y0, Y1, Y0
	VMOVMSKPD    Y0, OPEN
	MOVQ         unplayed-8(SP), SI
	BZHIL        SI, OPEN, OPEN
	JZ           next

	// This loop is Locator.Child. MULXQ multiplies by DX, and gives the low word and then the high.
child:
	TZCNTL OPEN, SI
	MOVQ   LANE((Block_Lo+Plane_KeyMover)), DX
	XORQ   SEED(0), DX
	MOVQ   LANE((Block_Lo+Plane_KeyOther)), DI
	XORQ   SEED(1), DI
	MULXQ  DI, DX, DI

#ifdef WIDE
	MOVQ  DX, low-16(SP)
	MOVQ  LANE((Block_Hi+Plane_KeyMover)), DX
	XORQ  SEED(2), DX
	MOVQ  LANE((Block_Hi+Plane_KeyOther)), AX
	XORQ  SEED(3), AX
	MULXQ AX, DX, AX
	XORQ  DI, DX
	XORQ  low-16(SP), AX
	XORQ  LANE((Block_Hi+Plane_KeyCells)), AX
	MULXQ AX, DX, DI

#endif
	MOVQ  LANE(Block_Left), AX
	MOVB  AX, Child_Left(CHILD)
	IMULQ SEED(2), AX
	XORQ  SEED(4), DI
	XORQ  AX, DI
	XORQ  LANE((Block_Lo+Plane_KeyCells)), DX
	MULXQ DI, DX, DI
	RORXQ $32, DX, AX
	XORQ  AX, DI
	MOVQ  DI, (Child_Slot+8)(CHILD)
	MULXQ (Locator_Table+8)(LOCATOR), DX, DI
	MOVQ  DI, Child_Slot(CHILD)
	SHLQ  $6, DI
	ADDQ  Locator_Table(LOCATOR), DI
	PREFETCHT0 (DI)

	MOVQ  LANE(Block_Square), AX
	MOVL  Locator_Bias(LOCATOR)(AX*4), AX
	ADDL  LANE(Block_Rank), AX
	MOVL  AX, Child_Rank(CHILD)
	MOVL  LANE(Block_Goal), AX
	MOVB  AX, Child_Goal(CHILD)
	ADDL  NUMBER, SI
	MOVB  SI, Child_Lane(CHILD)
	ADDQ  $Child__size, CHILD
	INCQ  open+40(FP)
	BLSRL OPEN, OPEN
	JNZ   child
	MOVQ  constants+0(FP), CONSTANTS

next:
	ADDQ $Block__size, BLOCK
	ADDL $4, NUMBER
	SUBQ $4, unplayed-8(SP)
	JG   block

done:
	VZEROUPPER
	MOVQ BEST, best+48(FP)
	RET
