//go:build !amd64 || race || purego

package bucket

import "sync/atomic"

// Put writes a word that other threads may be reading.
func Put(word *uint64, value uint64) { atomic.StoreUint64(word, value) }
