//go:build unix

package interrupt

import (
	"os"
	"syscall"
)

// Clusters send SIGXCPU shortly before a job's limit.
var endSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT, syscall.SIGXCPU}

var continueSignals = []os.Signal{syscall.SIGCONT}
