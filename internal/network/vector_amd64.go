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

func dot(hidden, weights *Row) int32 {
	if cpu.X86.HasAVX2 {
		return dotAVX2(hidden, weights)
	}
	return dotPortable(hidden, weights)
}

//go:noescape
func updateAVX2(to, from *Row, rows []Row, added, removed []int32)

//go:noescape
func dotAVX2(hidden, weights *Row) int32
