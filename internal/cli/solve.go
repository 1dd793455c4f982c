package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"
	"time"

	"inarow/internal/batch"
	"inarow/internal/fileio"
	"inarow/search"
)

type solveCmd struct {
	rowFlags
	Weak      bool     `help:"Find only win (1), draw (0) or loss (-1)."`
	Patience  duration `default:"5s" placeholder:"TIME" help:"How long a proved score waits for best and line: this (default 5s), or three times as long as it took."`
	Table     string   `placeholder:"FILE" help:"Load the proof table from this file, and save it there now and then, on interrupt and at the end."`
	SaveEvery duration `default:"10m" placeholder:"TIME" help:"How often --table is saved (default 10m)."`
}

func (solveCmd) Help() string {
	return "A score is for the side to move: 0 is a draw, and the sooner a win comes, the higher it scores.\n\n" +
		"Examples:\n\n\tinarow solve --all -p 4453\n\tinarow solve --output csv --out labels.csv --resume positions.txt"
}

func (s *solveCmd) Run(c *console) error {
	if err := s.settle(c); err != nil {
		return err
	}
	options, err := s.options(s.game(), s.Hash, s.Threads)
	if err != nil {
		return err
	}
	engine := search.New(options)
	defer engine.Close()
	ctx, stop := interruptible()
	defer stop()

	task, view := search.Task{Weak: s.Weak, Patience: time.Duration(s.Patience), Hurried: !s.All}, s.view()
	task.Detail, task.Line = s.wanted()
	view.Weak, view.Proofs = s.Weak, true
	var answerers []batch.Answerer
	var watches []*watch
	for range s.Threads {
		fork, err := engine.Fork()
		if err != nil {
			return err
		}
		w := newWatch(fork, task)
		answerers, watches = append(answerers, w.solve), append(watches, w)
	}
	if err := s.loadTable(engine); err != nil {
		return err
	}

	var background sync.WaitGroup
	running, finished := context.WithCancel(ctx)
	background.Go(func() { showLongSolves(running, c, watches) })
	background.Go(func() { s.saveTableOften(running, c, engine) })
	err = s.run(ctx, c, view, fmt.Sprintf("solve weak=%t", s.Weak), answerers)
	finished()
	background.Wait()
	for _, w := range watches {
		if status := w.status(0); status != "" && ctx.Err() != nil {
			fmt.Fprintln(c.err, status)
		}
	}
	if saveErr := s.saveTable(engine); saveErr != nil {
		return saveErr
	}
	return err
}

// loadTable also makes sure that a new table can be written, before days are spent on it.
func (s *solveCmd) loadTable(engine *search.Engine) error {
	if s.Table == "" {
		return nil
	}
	file, err := os.Open(s.Table)
	if errors.Is(err, fs.ErrNotExist) {
		return s.saveTable(engine)
	} else if err != nil {
		return err
	}
	defer file.Close()
	if err := engine.LoadProofs(file, s.game()); err != nil {
		return fmt.Errorf("%s: %w", s.Table, err)
	}
	return nil
}

func (s *solveCmd) saveTable(engine *search.Engine) error {
	if s.Table == "" {
		return nil
	}
	return fileio.Write(s.Table, func(w io.Writer) error { return engine.SaveProofs(w, s.game()) })
}

func (s *solveCmd) saveTableOften(ctx context.Context, c *console, engine *search.Engine) {
	for s.Table != "" && sleep(ctx, time.Duration(s.SaveEvery)) {
		if err := s.saveTable(engine); err != nil {
			fmt.Fprintf(c.err, "inarow: %v\n", err) // the solve goes on, and so will the saving
		}
	}
}

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
