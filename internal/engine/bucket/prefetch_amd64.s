//go:build !race && !purego

#include "textflag.h"

// func Prefetch(b *Bucket)
TEXT ·Prefetch(SB), NOSPLIT, $0-8
	MOVQ       b+0(FP), AX
	PREFETCHT0 (AX)
	RET
