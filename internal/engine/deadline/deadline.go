// Package deadline tells a search when to stop.
package deadline

import (
	"context"
	"time"
)

// Yield, if set before any search, is called at each poll. A host with one thread, such as a
// browser's worker, uses it to learn of a cancel.
var Yield func()

// Err returns why ctx has ended, or nil. It reads the clock itself, because a context's timer
// can fire late when every core is busy.
func Err(ctx context.Context) error {
	if Yield != nil {
		Yield()
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if end, ok := ctx.Deadline(); ok && time.Until(end) <= 0 {
		return context.DeadlineExceeded
	}
	return nil
}

// Passed reports whether ctx has ended.
func Passed(ctx context.Context) bool { return Err(ctx) != nil }
