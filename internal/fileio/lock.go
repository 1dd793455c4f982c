package fileio

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/gofrs/flock"
)

// ErrBusy is the cause when another process has claimed a file.
var ErrBusy = errors.New("another job is writing it")

// The lock is on a file of its own, since the real one is replaced as it is written.
// The system lets go of it when its process ends, in whatever way.
const lockSuffix = ".inarow-lock"

// lock also shows that files can be made beside the target. A file system without locks counts as free.
func lock(target string) (unlock func(), err error) {
	path := target + lockSuffix
	for {
		l := flock.New(path, flock.SetPermissions(0o666))
		locked, err := l.TryLock()
		if opening, failed := errors.AsType[*fs.PathError](err); failed {
			return nil, fmt.Errorf("no file can be made in its folder: %w", opening.Err)
		} else if err != nil {
			return func() { os.Remove(path) }, nil
		} else if !locked {
			return nil, ErrBusy
		}
		// The last holder may have removed the file between our open and our lock.
		held, _ := l.Stat()
		if named, err := os.Stat(path); err != nil || !os.SameFile(held, named) {
			l.Close()
			continue
		}
		return func() {
			if canRemoveOpenFiles {
				defer l.Close()
			} else {
				l.Close()
			}
			os.Remove(path)
		}, nil
	}
}
