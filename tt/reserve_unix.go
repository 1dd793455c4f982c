//go:build unix && !race

package tt

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// reserve maps the block itself, because Go's heap gets no huge pages where Linux gives
// them only on request, and because a failed allocation on the heap cannot be survived.
func reserve(bytes int) (block []byte, release func(), err error) {
	mapping, err := unix.Mmap(-1, 0, bytes+hugePage, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return nil, nil, err
	}
	skip := -int(uintptr(unsafe.Pointer(&mapping[0]))) & (hugePage - 1)
	block = mapping[skip : skip+bytes]
	adviseHugePages(block)
	return block, func() { _ = unix.Munmap(mapping) }, nil
}

// discard gives pages back. If the system refuses, they are merely kept.
func discard(pages []byte) { _ = unix.Madvise(pages, unix.MADV_DONTNEED) }
