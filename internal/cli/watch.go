package cli

import (
	"context"
	"fmt"
	"sync"
	"time"

	"inarow/board"
	"inarow/internal/engine/proof"
	"inarow/search"
)

// A watch is one thread's solving, as another goroutine may see it.
type watch struct {
	engine *search.Engine
	task   search.Task
	ended  func() // called after a solve whose status was shown

	mu         sync.Mutex
	position   board.Position
	solving    bool
	start      time.Time
	startNodes uint64
	score      search.Score
	shown      bool
}

func newWatch(engine *search.Engine, task search.Task) *watch {
	w := &watch{engine: engine, task: task}
	w.task.Progress = func(score search.Score) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.score = score
	}
	return w
}

func (w *watch) solve(ctx context.Context, p board.Position) (search.Report, error) {
	first := proof.ByRules(p)
	w.mu.Lock()
	w.position, w.solving, w.start, w.startNodes = p, true, time.Now(), w.engine.Nodes()
	w.score = search.Score{Lower: first.Lower, Upper: first.Upper}
	w.mu.Unlock()
	report, err := w.engine.Solve(ctx, p, w.task)
	w.mu.Lock()
	w.solving = err != nil
	shown := w.shown
	w.shown = false
	if w.mu.Unlock(); shown {
		w.ended()
	}
	return report, err
}

// status describes a solve that has gone on for at least so long, or is empty.
func (w *watch) status(age time.Duration) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	elapsed := time.Since(w.start)
	if !w.solving || elapsed < age {
		return ""
	}
	w.shown = true
	nodes := float64(w.engine.Nodes()-w.startNodes) / 1e6
	return fmt.Sprintf("ply %d: score proved from %d to %d after %v, %.1f M nodes, %.2f M a second",
		w.position.Ply(), w.score.Lower, w.score.Upper, elapsed.Round(time.Second), nodes, nodes/elapsed.Seconds())
}

type watches []*watch

// status describes the first solve that has gone on for at least so long, or is empty.
func (all watches) status(age time.Duration) string {
	for _, w := range all {
		if status := w.status(age); status != "" {
			return status
		}
	}
	return ""
}

// log writes the status ever more seldom, for a stderr that is no terminal.
func (all watches) log(ctx context.Context, c *console) {
	const age = 5 * time.Second
	for pause := age; sleep(ctx, pause); {
		if status := all.status(age); status != "" {
			fmt.Fprintln(c.err, status)
			pause = min(2*pause, 10*time.Minute)
		}
	}
}
