//go:build !purego

package network

import "golang.org/x/sys/cpu"

func update(to, from *Row, rows []Row, added, removed []int32) {
	if cpu.X86.HasAVX2 {
		updateAVX2(to, from, rows, added, removed)
	} else {
		updatePortable(to, from, rows, added, removed)
	}
}

func output(hidden *Row, mixing *Mixing, head *Head) int32 {
	if cpu.X86.HasAVX2 {
		return outputAVX2(hidden, mixing, head)
	}
	return outputPortable(hidden, mixing, head)
}

func outputs(hidden *Row, mixing *Mixing, heads *[3]Head) (a, b, c int32) {
	if cpu.X86.HasAVX2 {
		return outputsAVX2(hidden, mixing, heads)
	}
	return outputsPortable(hidden, mixing, heads)
}

//go:noescape
func outputsAVX2(hidden *Row, mixing *Mixing, heads *[3]Head) (a, b, c int32)

//go:noescape
func updateAVX2(to, from *Row, rows []Row, added, removed []int32)

//go:noescape
func outputAVX2(hidden *Row, mixing *Mixing, head *Head) int32
