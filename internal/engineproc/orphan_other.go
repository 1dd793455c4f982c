//go:build unix && !linux

package engineproc

import "syscall"

// dieWithParent has no portable means here: an orphan only sees its input end.
func dieWithParent(*syscall.SysProcAttr) {}
