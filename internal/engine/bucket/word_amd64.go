//go:build !race && !purego

package bucket

// Put is a plain store: on amd64 that is indivisible, and sync/atomic would add a full barrier.
func Put(word *uint64, value uint64) { *word = value }
