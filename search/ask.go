package search

import (
	"context"

	"inarow/board"
	"inarow/internal/engine/deadline"
	"inarow/internal/engine/proof"
	"inarow/search/solver"
)

// The solver's answers reach the root only through this file.

func boundsOf(p solver.Proof) proof.Interval { return proof.Interval{Lower: p.Lower, Upper: p.Upper} }

// ask finds whether a move scores at least goal, and reports whether that is now known.
func (r *root) ask(ctx context.Context, s *solver.Solver, m *rootMove, goal int) (known bool) {
	if !m.proved.Answers(goal) && !deadline.Passed(ctx) {
		r.narrow(m, boundsOf(s.Reaches(ctx, r.p, m.move.Bit(), goal)))
	}
	return m.proved.Answers(goal) && r.err == nil
}

// askInTurn asks about moves until one reaches goal, and reports whether it is now known if any does.
func (r *root) askInTurn(ctx context.Context, s *solver.Solver, moves []*rootMove, goal int) (known bool) {
	for _, m := range moves {
		if !bestOf(moves).Answers(goal) && !r.ask(ctx, s, m, goal) {
			return false
		}
	}
	return r.err == nil
}

// solve finds a move's exact score, or its outcome if weak is set, and reports whether that is now known.
func (r *root) solve(ctx context.Context, s *solver.Solver, m *rootMove, weak bool) (known bool) {
	if before := m.proved; !before.Solved(weak) && !deadline.Passed(ctx) {
		task := solver.Task{Weak: weak, Moves: m.move.Bit(), AtLeast: &before.Lower, AtMost: &before.Upper}
		r.narrow(m, boundsOf(s.Solve(ctx, r.p, task)))
	}
	return m.proved.Solved(weak) && r.err == nil
}

// findMove returns a move that reaches goal, or nil if none does or ctx ends first.
// It leaves the order to the solver, which has the best idea of what is cheap to prove.
func (r *root) findMove(ctx context.Context, s *solver.Solver, goal int) *rootMove {
	if !bestOf(r.moves).Answers(goal) && !deadline.Passed(ctx) {
		var open board.Bitboard
		for _, m := range r.moves {
			if m.proved.Upper >= goal {
				open = open.Or(m.move.Bit())
			}
		}
		answer := s.Reaches(ctx, r.p, open, goal)
		for _, m := range r.moves {
			if m.move == answer.Move {
				r.narrow(m, boundsOf(answer))
			} else if open.Has(m.move) {
				r.narrow(m, proof.AtMost(answer.Upper))
			}
		}
	}
	// Of those that do, the most central: with the centre full, the rest of a line is quick to prove.
	var found *rootMove
	g := r.p.Game()
	centrality := func(m *rootMove) int { return min(g.Column(m.move), g.Width()-1-g.Column(m.move)) }
	for _, m := range r.moves {
		if m.proved.Lower >= goal && r.err == nil && (found == nil || centrality(m) > centrality(found)) {
			found = m
		}
	}
	return found
}
