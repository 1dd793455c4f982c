package web

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"

	"inarow/internal/analysis"
	"inarow/internal/format/row"
	"inarow/search"
)

// analyze answers /api/analyze.
func (s *Server) analyze(ctx context.Context, w http.ResponseWriter, q query) error {
	rows := rowWriter{w, q}
	if everyMoveInBook(q.Position) {
		return s.analyzeFromBook(ctx, rows)
	}
	engine, err := s.engines.take()
	if err != nil {
		return err
	}
	think := func(progress func(search.Report)) (search.Report, error) {
		defer s.engines.giveBack(engine)
		return analysis.Analyze(ctx, engine, q.Position, search.Limits{MoveTime: q.moveTime}, search.AllMoves, progress)
	}
	if q.stream {
		rows.follow(think)
		return nil
	}
	report, err := think(nil)
	if err == nil {
		rows.write(report)
	}
	return err
}

// analyzeFromBook answers at once. A stream then spends its time on the best line, if an engine is free.
func (s *Server) analyzeFromBook(ctx context.Context, rows rowWriter) error {
	report, err := s.book.report(ctx, rows.Position)
	if err != nil {
		return err
	}
	if rows.write(report); !rows.stream {
		return nil
	}
	if engine, err := s.engines.take(); err == nil {
		report = lengthenLine(ctx, engine, rows.Position, report, rows.moveTime)
		s.engines.giveBack(engine)
		rows.write(report)
	}
	return nil
}

// A rowWriter sends reports as the rows of analyze --all --output jsonl.
type rowWriter struct {
	w http.ResponseWriter
	query
}

// write ignores errors: if the client has left, the request's context ends the search.
func (r rowWriter) write(report search.Report) {
	if r.stream {
		r.w.Header().Set("Content-Type", "application/x-ndjson")
		defer http.NewResponseController(r.w).Flush()
	}
	_, _ = r.w.Write(row.NewOutput("jsonl", row.View{Style: r.style, All: true}).Answer(1, r.Record, report))
}

// follow sends a search's newest report now and then, and its result last.
// The search runs apart, so that a client that does not read cannot hold its engine.
func (r rowWriter) follow(think func(progress func(search.Report)) (search.Report, error)) {
	const interval = 100 * time.Millisecond
	var newest atomic.Pointer[search.Report]
	ended := make(chan error, 1)
	go func() {
		report, err := think(func(progress search.Report) { newest.Store(&progress) })
		if err == nil {
			newest.Store(&report)
		}
		ended <- err
	}()
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for running := true; running; {
		select {
		case <-ticker.C:
		case err := <-ended:
			if running = false; err != nil {
				// The status may have gone out. A broken response keeps progress from passing for the result.
				panic(http.ErrAbortHandler)
			}
		}
		if report := newest.Swap(nil); report != nil {
			r.write(*report)
		}
	}
}
