package search

import (
	"context"
	"slices"
	"time"

	"inarow/board"
	"inarow/eval"
	"inarow/internal/engine/deadline"
	"inarow/internal/engine/proof"
	"inarow/search/solver"
)

// A Detail says which moves a Task must score.
type Detail uint8

// The details.
const (
	ScoreOnly   Detail = iota // no lines
	BestMoves                 // a line for each move that keeps the score
	AllMoves                  // a line for every move
	OneBestMove               // a line for one move that keeps the score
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
	// Patience, if not 0, keeps a proved score from waiting on the best moves and the line. They
	// get so long, or three times as long as the scores took if that is more. Report.Cut then
	// says what is missing.
	Patience time.Duration
	// Hurried puts the scores of AllMoves under Patience too.
	Hurried bool
}

// Solve proves p's score. If ctx ends first, it returns all that is proved so far, and ctx's error.
func (e *Engine) Solve(ctx context.Context, p board.Position, task Task) (Report, error) {
	start, nodes := time.Now(), e.Nodes()
	if err := e.ready(p.Game(), false); err != nil {
		return Report{}, err
	}
	own, move := e.solveScore(ctx, p, task)
	report, err := Report{Score: newScore(own, 0)}, error(nil)
	switch {
	case own.Empty():
		err = contradictionIn(p)
	case task.Detail != ScoreOnly && !p.Over():
		r := newRoot(p, p.Moves())
		r.narrowAll(own)
		if i := slices.IndexFunc(r.moves, func(m *rootMove) bool { return m.move == move }); i >= 0 {
			r.narrow(r.moves[i], own)
		}
		report.Lines, report.Cut = e.solveMoves(ctx, r, own, task, start)
		err = r.err
	}
	if err != nil {
		report = Report{Score: newScore(proof.ByRules(p), 0)}
	} else if !own.Solved(task.Weak) || report.Cut != (Cut{}) {
		err = deadline.Err(ctx)
	}
	report.Nodes, report.Time = e.Nodes()-nodes, time.Since(start)
	return report, err
}

// solveScore returns bounds on p's score, and a move that reaches the lower if it came upon one.
func (e *Engine) solveScore(ctx context.Context, p board.Position, task Task) (proof.Interval, board.Square) {
	inner := solver.Task{Weak: task.Weak}
	known := proof.Unbounded
	if e.book != nil && p.Ply() <= e.book.MaxPly()+1 {
		known = bookBounds(e.book, p)
		inner.AtLeast, inner.AtMost = new(known.Lower), new(known.Upper)
	}
	if known.Solved(task.Weak) || known.Empty() {
		if task.Progress != nil && !known.Empty() {
			task.Progress(newScore(known, 0))
		}
		return known, board.NoSquare
	}
	if task.Progress != nil {
		inner.Progress = func(p solver.Proof) { task.Progress(newScore(boundsOf(p), 0)) }
	}
	if !task.Weak {
		inner.Guess = e.guess(p)
	}
	answer := e.solver.Solve(ctx, p, inner)
	if answer.Lower == known.Lower {
		answer.Move = board.NoSquare // that bound is the book's
	}
	return boundsOf(answer), answer.Move
}

// guess turns the network's estimate of an early position into a score, to start the solver near it.
// Without gravity the score is mostly a draw or a quick win, which the plan asks about anyway.
func (e *Engine) guess(p board.Position) int {
	const fewestCells, estimatePerPoint, boldest = 27, 50, 4
	if p.Game().Size()-p.Ply() < fewestCells || p.Over() || !p.Game().Gravity() {
		return 0
	}
	stack := e.spareStack(eval.For(p.Game()))
	stack.Reset(p)
	return min(max(stack.Score()/estimatePerPoint, -boldest), boldest)
}

// solveMoves returns the lines that the task asks for, best first, given the root's own score.
func (e *Engine) solveMoves(ctx context.Context, r *root, own proof.Interval, task Task, start time.Time) (lines []Line, cut Cut) {
	r.consult(e.book)
	goal := own.Upper // a move that reaches it is best, even if the score is not solved
	if task.Weak && goal > 0 {
		goal = 1
	} else if task.Weak && goal < 0 {
		goal = proof.Unbounded.Lower
	}

	// 1. What was asked for outright takes as long as it takes.
	moves := r.moves
	if task.Detail == AllMoves && !task.Hurried {
		for _, m := range moves {
			r.solve(ctx, e.solver, m, task.Weak)
		}
	}

	// 2. The rest has only so long, and the moves must leave the line its share.
	movesCtx, lineCtx := ctx, ctx
	if task.Patience > 0 {
		patience := max(task.Patience, 3*time.Since(start))
		var endMoves, endLine context.CancelFunc
		lineCtx, endLine = context.WithTimeout(ctx, patience)
		defer endLine()
		if task.Line {
			patience -= patience / 3
		}
		movesCtx, endMoves = context.WithTimeout(ctx, patience)
		defer endMoves()
	}
	r.findMove(movesCtx, e.solver, goal) // first, so that there is one if time runs out
	switch task.Detail {
	case AllMoves:
		for _, m := range moves {
			cut.Moves = !r.solve(movesCtx, e.solver, m, task.Weak) || cut.Moves
		}
	case BestMoves:
		moves = slices.DeleteFunc(slices.Clone(moves), func(m *rootMove) bool {
			cut.Moves = !r.ask(movesCtx, e.solver, m, goal) || cut.Moves
			return m.proved.Lower < goal
		})
	case OneBestMove:
		moves = []*rootMove{r.findMove(lineCtx, e.solver, goal)}
		if cut.Moves = moves[0] == nil; cut.Moves {
			moves = nil
		}
	}
	if cut.Line = task.Line; len(moves) == 0 {
		return nil, cut
	}
	moves = r.rank(moves)
	if first := moves[0]; task.Line && first.proved.Lower >= goal && first.proved.Decided() {
		var whole bool
		first.line, whole = player{e.solver, e.book}.perfectLine(lineCtx, r.p, first)
		cut.Line = !whole
	}
	for _, m := range moves {
		lines = append(lines, Line{m.score(), m.line})
	}
	return lines, cut
}
