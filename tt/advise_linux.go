//go:build !race

package tt

import "golang.org/x/sys/unix"

// The table works without huge pages, so a refusal is no error.
func adviseHugePages(block []byte) { _ = unix.Madvise(block, unix.MADV_HUGEPAGE) }
