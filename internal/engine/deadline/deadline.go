// Package deadline tells a search when to stop.
package deadline

import (
	"context"
	"time"
)

// Err returns why ctx has ended, or nil. It reads the clock itself, because a context's timer
// can fire late when every core is busy.
func Err(ctx context.Context) error {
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
