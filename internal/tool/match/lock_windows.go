package match

import (
	"os"

	"golang.org/x/sys/windows"
)

// isLockedElsewhere locks a file until it is closed. A file system without locks counts as free.
func isLockedElsewhere(file *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	// Locked bytes cannot be read by others, so the one that is locked lies far past the end.
	farByte := &windows.Overlapped{OffsetHigh: 1 << 30}
	return windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, farByte) == windows.ERROR_LOCK_VIOLATION
}
