package search_test

import (
	"context"
	"errors"
	"testing"

	"inarow/board"
	"inarow/board/notation"
	"inarow/internal/boardtest"
	"inarow/internal/engine/reference"
	"inarow/search"
)

func TestSolveDetails(t *testing.T) {
	g, e := boardtest.Game("connect-4x3-3"), newEngine(t, search.Options{})
	oracle := reference.Oracle(g)
	for _, p := range boardtest.All(g) {
		best := 0
		for move := range p.Moves().Squares() {
			if -oracle(p.Play(move)) == oracle(p) {
				best++
			}
		}
		for detail, want := range map[search.Detail]int{search.OneBestMove: min(best, 1), search.BestMoves: best, search.AllMoves: p.Moves().Count()} {
			r, err := e.Solve(t.Context(), p, search.Task{Detail: detail, Line: true})
			if err != nil || len(r.Lines) != want || !p.Over() && len(r.Lines[0].Moves) != p.PliesLeft(oracle(p)) {
				t.Fatalf("%s: got %+v, %v; want %d lines", notation.FEN(p), r, err, want)
			}
			r.Lines = r.Lines[:min(want, 1)]
			checkReport(t, oracle, p, r)
		}
	}
}

func TestTheBookChangesNoScoreAroundItsEdge(t *testing.T) {
	if testing.Short() {
		t.Skip("it solves early positions")
	}
	truth, e, random := solverOf(t), newEngine(t, search.Options{}), boardtest.Rand()
	for i := range 30 {
		p, _ := boardtest.Late(board.ConnectFour(), 26+i%5, random)
		r, err := e.Solve(t.Context(), p, search.Task{Detail: search.AllMoves, Line: true})
		if err != nil || !r.Exact() {
			t.Fatalf("%s: got %+v, %v", notation.FEN(p), r.Score, err)
		}
		for _, line := range r.Lines {
			if want := -truth(p.Play(line.Moves[0])); !line.Exact() || line.Lower != want {
				t.Fatalf("%s: %+v scores %d", notation.FEN(p), line, want)
			}
		}
		score := r.Lower
		for _, move := range r.Lines[0].Moves {
			if p, score = p.Play(move), -score; truth(p) != score {
				t.Fatalf("the line gives up the score at %s", notation.FEN(p))
			}
		}
	}
}

func TestAnInterruptedSolveKeepsWhatItProved(t *testing.T) {
	p := boardtest.Position("connect-9x7-4", "5566") // a quick win, and other moves that nobody has solved
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r, err := newEngine(t, search.Options{}).Solve(ctx, p, search.Task{Detail: search.AllMoves, Line: true, Progress: func(s search.Score) {
		if s.Exact() {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || !r.Exact() || r.Lower != 29 || !r.Cut.Moves {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestAProofDoesNotWaitForItsOtherBestMoves(t *testing.T) {
	p := boardtest.Position("connect-9x7-4", "5566")
	r, err := newEngine(t, search.Options{}).Solve(t.Context(), p, search.Task{Weak: true, Detail: search.BestMoves, Patience: 1})
	if err != nil || r.Lower <= 0 || !r.Cut.Moves || len(r.Lines) == 0 || r.Lines[0].Lower <= 0 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestProofsOutliveTheFirstSearch(t *testing.T) {
	var e search.Engine
	defer e.Close()
	p := boardtest.Position("connect-6x5-4", "34")
	first, err := e.Solve(t.Context(), p, search.Task{})
	if run(t, &e, p, search.Limits{Depth: 2}); err != nil {
		t.Fatal(err)
	}
	if again, err := e.Solve(t.Context(), p, search.Task{}); err != nil || again.Score != first.Score || again.Nodes > first.Nodes/100 {
		t.Errorf("got %+v, %v after %+v", again, err, first)
	}
}
