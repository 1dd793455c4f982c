package interrupt

import (
	"os"
	"os/signal"
	"time"
)

// A Pauses tells when the process has been stopped and continued, as by Ctrl-Z and fg.
type Pauses chan os.Signal

// WatchPauses starts to watch. Close ends that.
func WatchPauses() Pauses {
	p := make(Pauses, 1)
	for _, s := range continueSignals {
		signal.Notify(p, s)
	}
	return p
}

// Happened reports whether there has been a pause since the last call. A timer that ran out in
// the pause may be quicker than the signal, so a caller that has seen one should be patient.
func (p Pauses) Happened(patient bool) bool {
	if patient && len(p) == 0 {
		time.Sleep(20 * time.Millisecond)
	}
	select {
	case <-p:
		return true
	default:
		return false
	}
}

// Close stops the watch.
func (p Pauses) Close() { signal.Stop(p) }
