package fileio

import (
	"errors"

	"golang.org/x/sys/windows"
)

// An open file can be neither renamed nor removed.
const canRemoveOpenFiles = false

func isHeldOpen(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
}
