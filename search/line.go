package search

import (
	"context"

	"inarow/board"
	"inarow/internal/engine/deadline"
	"inarow/internal/engine/proof"
	"inarow/search/book"
	"inarow/search/solver"
	"inarow/tt"
)

// A player plays out proved results.
type player struct {
	solver *solver.Solver
	book   *book.Book // or nil
}

// perfectLine follows a move whose result is decided with moves that hold its score, and reports
// whether it came to the end of the game before ctx ended. If the score is only a bound, the
// winner's moves hold that, and the game may end sooner.
func (pl player) perfectLine(ctx context.Context, p board.Position, m *rootMove) (line []board.Square, whole bool) {
	line, exact := []board.Square{m.move}, m.proved.Exact()
	for score := -m.proved.Proved(); ; score = -score {
		if p = p.Play(line[len(line)-1]); p.Over() {
			return line, true
		}
		move := pl.holdingMove(ctx, p, score, exact)
		if move == board.NoSquare {
			return line, false
		}
		line = append(line, move)
	}
}

// holdingMove returns a move that reaches score, or NoSquare if ctx ends first.
// Where a score that is not exact cannot be reached, it returns one that does not lose at once.
func (pl player) holdingMove(ctx context.Context, p board.Position, score int, exact bool) board.Square {
	if bounds, move := proof.Look(p).Bounds(p.Moves()); bounds.Exact() {
		return move
	}
	if exact && pl.book != nil && p.Ply() <= pl.book.MaxPly() {
		r := newRoot(p, p.Moves())
		r.narrowAll(proof.Exactly(score))
		r.consult(pl.book)
		if m := r.findMove(ctx, pl.solver, score); m != nil {
			return m.move
		}
		return board.NoSquare
	}
	answer := pl.solver.Reaches(ctx, p, board.Bitboard{}, score)
	if !boundsOf(answer).Answers(score) {
		return board.NoSquare
	}
	return answer.Move
}

// playOut gives the proved results that will be shown their lines. It changes no score.
func (j *job) playOut(ctx context.Context) {
	if j.limits.OnlyMoves {
		return
	}
	if j.budget.limited() {
		var cancel context.CancelFunc
		ctx, cancel = j.until(ctx, j.elapsed()+j.spare()/2)
		defer cancel()
	}
	for _, m := range j.shown() {
		// Without the solver only a win or a loss is played out, as clients require.
		if !m.proved.Decided() || !j.proofs && m.proved.Proved() == 0 {
			continue
		}
		pl, ctx := player{j.solver, j.book}, ctx
		if !j.proofs {
			pl, ctx = j.sparePlayer(ctx)
		}
		if line, whole := pl.perfectLine(ctx, j.root.p, m); whole || len(line) > 1 {
			m.line = line
		}
	}
}

// sparePlayer is for a search that must not use the solver or the book. It has a small table of
// its own, and may work about as long as the search did, so that its lines repeat too.
func (j *job) sparePlayer(ctx context.Context) (player, context.Context) {
	const tableBytes, leastNodes, costWithoutGravity = 256 << 10, 100_000, 20
	if j.spareSolver == nil {
		j.spareSolver = &solver.Solver{Table: tt.NewHeapBounds(tableBytes)}
	}
	j.spareSolver.Table.Clear()
	nodes := max(j.Nodes()-j.startNodes, leastNodes)
	if !j.root.p.Game().Gravity() {
		nodes /= costWithoutGravity
	}
	return player{solver: j.spareSolver}, deadline.AfterNodes(ctx, j.spareSolver.Nodes, nodes)
}
