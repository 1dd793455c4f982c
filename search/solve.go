package search

import (
	"cmp"
	"context"
	"slices"
	"time"

	"inarow/board"
	"inarow/eval"
	"inarow/search/solver"
)

// A Detail says which moves a Task must score.
type Detail uint8

// The details, cheapest first.
const (
	ScoreOnly Detail = iota // no lines
	BestMoves               // a line for each move that keeps the score
	AllMoves                // a line for every move
)

// A Task says what Solve must find. The zero Task is the exact score alone.
type Task struct {
	// Weak stops at win, draw or loss, and takes moves with the same outcome as equal.
	Weak   bool
	Detail Detail
	// Line plays out the first line to the end of the game. The others hold only their move.
	Line bool
	// Progress, if set, is called each time a bound on the position's score improves.
	Progress func(Score)
}

// Solve proves p's score. If ctx ends first, it returns the bounds proved so far and ctx's error.
func (e *Engine) Solve(ctx context.Context, p board.Position, task Task) (Report, error) {
	start, nodes := time.Now(), e.Nodes()
	if err := e.ready(p.Game(), false); err != nil {
		return Report{}, err
	}
	var r Report
	done := func(s Score) bool { return s.Exact() || task.Weak && s.Decided() }
	r.Score = e.solveScore(ctx, p, task)
	complete := done(r.Score)
	if complete && task.Detail != ScoreOnly {
		r.Lines, complete = e.solveMoves(ctx, p, r.Score, task)
	}
	if complete && task.Line && len(r.Lines) > 0 {
		r.Lines[0].Moves = e.perfectLine(ctx, p, r.Lines[0])
		complete = ctx.Err() == nil
	}
	r.Nodes, r.Time = e.Nodes()-nodes, time.Since(start)
	if !complete {
		return r, cmp.Or(ctx.Err(), context.DeadlineExceeded) // the solver may see a deadline before ctx does
	}
	return r, nil
}

func proved(p solver.Proof) Score { return Score{Lower: p.Lower, Upper: p.Upper} }

func (e *Engine) solveScore(ctx context.Context, p board.Position, task Task) Score {
	if score, ok := e.bookScore(p); ok {
		return exactly(score)
	}
	inner := solver.Task{Weak: task.Weak, Guess: e.guess(p), AtLeast: e.bookFloor(p)}
	if task.Progress != nil {
		inner.Progress = func(proof solver.Proof) { task.Progress(proved(proof)) }
	}
	return proved(e.solver.Solve(ctx, p, inner))
}

func (e *Engine) bookScore(p board.Position) (score int, ok bool) {
	if e.solver.Book == nil {
		return 0, false
	}
	return e.solver.Book.Score(p)
}

// bookFloor bounds a position from those just before it: no move does better than its
// position's score. It returns nil if the book has none of them.
func (e *Engine) bookFloor(p board.Position) (floor *int) {
	b := e.solver.Book
	if b == nil || p.Ply() > b.MaxPly()+1 {
		return nil
	}
	last := p.Mover().Other()
	for stone := range p.Stones(last).Squares() {
		stones := [2]board.Bitboard{p.Stones(board.First), p.Stones(board.Second)}
		stones[last] = stones[last].AndNot(stone.Bit())
		if parent, err := p.Game().Setup(stones[board.First], stones[board.Second]); err == nil {
			if score, ok := b.Score(parent); ok && (floor == nil || -score > *floor) {
				floor = new(-score)
			}
		}
	}
	return floor
}

// guess turns the network's estimate of an early position into a score, to start the solver near it.
func (e *Engine) guess(p board.Position) int {
	const fewestCells, estimatePerPoint, boldest = 27, 50, 4
	if p.Game().Size()-p.Ply() < fewestCells || p.Over() {
		return 0
	}
	if e.guessGame != p.Game() {
		e.guessGame, e.guessStack = p.Game(), nil
		if evaluator := eval.For(p.Game()); evaluator.Learned() {
			e.guessStack = evaluator.NewStack()
		}
	}
	if e.guessStack == nil {
		return 0
	}
	e.guessStack.Reset(p)
	return min(max(e.guessStack.Score()/estimatePerPoint, -boldest), boldest)
}

// solveMoves returns the lines that the task asks for, best first, given p's own score.
func (e *Engine) solveMoves(ctx context.Context, p board.Position, own Score, task Task) (lines []Line, complete bool) {
	goal := own.Lower
	if task.Weak && own.Lower > 0 {
		goal = 1
	} else if task.Weak && own.Upper < 0 {
		goal = unknown(p).Lower
	}
	for move := range p.Moves().Squares() {
		var proof solver.Proof
		if task.Detail == AllMoves {
			proof = e.solver.Solve(ctx, p, solver.Task{Weak: task.Weak, Moves: move.Bit()})
			complete = proof.Exact() || task.Weak && proof.Decided()
		} else {
			proof = e.solver.Reaches(ctx, p, move.Bit(), goal)
			complete = proof.Lower >= goal || proof.Upper < goal
		}
		if !complete {
			return nil, false
		}
		if task.Detail == AllMoves || proof.Lower >= goal {
			lines = append(lines, Line{Score{Lower: proof.Lower, Upper: min(proof.Upper, own.Upper)}, []board.Square{move}})
		}
	}
	slices.SortStableFunc(lines, func(a, b Line) int { return b.worth() - a.worth() })
	return lines, true
}
