//go:build !amd64 || purego

package network

func update(to, from *Row, rows []Row, added, removed []int32) {
	updatePortable(to, from, rows, added, removed)
}

func dot(hidden, weights *Row) int32 { return dotPortable(hidden, weights) }
