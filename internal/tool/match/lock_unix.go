//go:build unix

package match

import (
	"os"

	"golang.org/x/sys/unix"
)

// isLockedElsewhere locks a file until it is closed. A file system without locks counts as free.
func isLockedElsewhere(file *os.File) bool {
	return unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) == unix.EWOULDBLOCK
}
