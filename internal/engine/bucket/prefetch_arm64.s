//go:build !race && !purego

#include "textflag.h"

// func Prefetch(b *Bucket)
TEXT ·Prefetch(SB), NOSPLIT, $0-8
	MOVD b+0(FP), R0
	PRFM (R0), PLDL1KEEP
	RET
