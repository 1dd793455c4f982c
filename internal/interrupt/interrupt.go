// Package interrupt turns the signals that ask for an end into the end of a context.
package interrupt

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// Context ends at the first such signal. Later ones do not cut the saving short, since timeout,
// systemd and a closing terminal all send more than one. Only Ctrl-C, pressed again and again, does.
// A closed pipe becomes an error of the write, and does not end the process.
func Context() (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	signals, pipes, stopped := make(chan os.Signal, 1), make(chan os.Signal, 1), make(chan struct{})
	signal.Notify(pipes, syscall.SIGPIPE)
	signal.Notify(signals, endSignals...)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		const echo = time.Second
		var last time.Time
		for presses := 0; ; cancel() {
			select {
			case <-stopped:
				return
			case s := <-signals:
				if s != os.Interrupt || time.Since(last) < echo {
					continue
				}
			}
			if presses, last = presses+1, time.Now(); presses == 2 {
				fmt.Fprintln(os.Stderr, "inarow: saving; another Ctrl-C ends it at once")
			} else if presses == 3 {
				os.Exit(1)
			}
		}
	}()
	return ctx, func() {
		if ctx.Err() == nil { // otherwise the echo may still be on its way
			signal.Stop(signals)
		}
		signal.Stop(pipes)
		close(stopped)
		cancel()
	}
}
