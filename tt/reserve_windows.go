//go:build !race

package tt

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// reserve asks the system directly, because a failed allocation on Go's heap cannot be survived.
func reserve(bytes int) (block []byte, release func(), err error) {
	address, err := windows.VirtualAlloc(0, uintptr(bytes), windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return nil, nil, err
	}
	block = unsafe.Slice((*byte)(unsafe.Add(nil, address)), bytes)
	return block, func() { _ = windows.VirtualFree(address, 0, windows.MEM_RELEASE) }, nil
}

// discard gives pages back. If the system refuses, they are merely kept.
func discard(pages []byte) {
	_ = windows.VirtualFree(uintptr(unsafe.Pointer(&pages[0])), uintptr(len(pages)), windows.MEM_DECOMMIT)
}
