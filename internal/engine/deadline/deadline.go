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

// AfterNodes returns a context that also ends when a count has risen by so many. It serves only
// those who poll Err.
func AfterNodes(ctx context.Context, count func() uint64, nodes uint64) context.Context {
	return nodeLimit{ctx, count, count() + nodes}
}

type nodeLimit struct {
	context.Context
	count func() uint64
	end   uint64
}

func (l nodeLimit) Err() error {
	if l.count() >= l.end {
		return context.DeadlineExceeded
	}
	return l.Context.Err()
}
