package cli

import (
	"context"
	"fmt"
	"io"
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

	mu         sync.Mutex
	position   board.Position
	solving    bool
	start      time.Time
	startNodes uint64
	score      search.Score
	shownOn    io.Writer // the terminal whose last line is this solve's status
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
	defer w.mu.Unlock()
	if w.solving = err != nil; w.shownOn != nil {
		fmt.Fprint(w.shownOn, clearLine)
		w.shownOn = nil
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
	nodes := float64(w.engine.Nodes()-w.startNodes) / 1e6
	return fmt.Sprintf("ply %d: score proved from %d to %d after %v, %.1f M nodes, %.2f M a second",
		w.position.Ply(), w.score.Lower, w.score.Upper, elapsed.Round(time.Second), nodes, nodes/elapsed.Seconds())
}

// showLongSolves keeps a line up to date on a terminal, and elsewhere writes one ever more seldom.
func showLongSolves(ctx context.Context, c *console, watches []*watch) {
	terminal, age, pause := c.errIsTerminal(), 5*time.Second, 5*time.Second
	if terminal {
		age, pause = 2*time.Second, time.Second/2
	}
	for sleep(ctx, pause) {
		for _, w := range watches {
			status := w.status(age)
			if status == "" {
				continue
			}
			if terminal {
				w.show(c.err, status)
			} else {
				fmt.Fprintln(c.err, status)
				pause = min(2*pause, 10*time.Minute)
			}
			break
		}
	}
}

const clearLine = "\r\x1b[K"

func (w *watch) show(terminal io.Writer, status string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.solving {
		fmt.Fprint(terminal, clearLine+status+"\r")
		w.shownOn = terminal
	}
}
