//go:build (amd64 || arm64) && !race && !purego

package bucket

// Prefetch starts to read a bucket into the cache.
//
//go:noescape
func Prefetch(b *Bucket)
