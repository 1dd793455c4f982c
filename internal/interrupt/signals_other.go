//go:build !unix

package interrupt

import (
	"os"
	"syscall"
)

// On Windows, SIGTERM stands for a closed console, a log-off and a shutdown.
var endSignals = []os.Signal{os.Interrupt, syscall.SIGTERM}

var continueSignals []os.Signal
