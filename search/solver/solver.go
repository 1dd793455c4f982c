// Package solver finds exact scores by proof search.
//
// A score is for the side to move: 0 is a draw, a win on move m of the game is
// 1 + (W·H − m) / 2, and a loss is its negative.
package solver

import (
	"context"
	"sync/atomic"

	"inarow/board"
	"inarow/internal/engine/bucket"
	"inarow/internal/engine/kernel"
	"inarow/internal/engine/proof"
	"inarow/tt"
)

// A Solver proves scores in any game, one position at a time. Set its fields between calls.
// The zero Solver is ready to use.
type Solver struct {
	Table   *tt.Bounds // if nil, the first call sets one of 16 MiB
	Threads int        // 0 means 1
	Book    Book       // optional
	Guide   *Guide     // for its game, in place of the built-in one
	// Observe, if set, is told of each node that the guide ranked, once it has been searched.
	// That is for fitting a guide, on one thread.
	Observe func(Observation)

	rules   *rules
	workers []*worker
	busy    *busySet
	seal    uint64 // of Book
	nodes   atomic.Uint64
	asking  *atomic.Int32 // how many of its forks, itself included, have a question open
}

// Fork returns a Solver for another goroutine, with the same table. The two share Threads:
// each takes more than one only while the other is idle.
func (s *Solver) Fork() *Solver {
	if s.entries(); s.asking == nil {
		s.asking = new(atomic.Int32)
	}
	return &Solver{Table: s.Table, Threads: s.Threads, Book: s.Book, Guide: s.Guide, asking: s.asking}
}

// A Proof is what is known of a position's score.
type Proof struct {
	Lower, Upper int
	// Move scores at least Lower. It is board.NoSquare only in a finished game.
	Move board.Square
}

func (p Proof) bounds() proof.Interval { return proof.Interval{Lower: p.Lower, Upper: p.Upper} }

// Exact reports whether the bounds meet.
func (p Proof) Exact() bool { return p.bounds().Exact() }

// Decided reports whether the bounds tell a win, a draw and a loss apart.
func (p Proof) Decided() bool { return p.bounds().Decided() }

// A Task says how far to solve. The zero Task asks for the exact score.
type Task struct {
	// Weak stops at win, draw or loss.
	Weak bool
	// Moves, if it holds any legal move, limits the first move. The proof is then of the best of those.
	Moves board.Bitboard
	// AtLeast, if set, is a lower bound that is proved already. The proof's Move need not reach it.
	AtLeast *int
	// Guess is the likeliest score. A good one saves some work.
	Guess int
	// Progress, if set, is called each time a bound improves.
	Progress func(Proof)
	// AtMost, if set, is an upper bound that is proved already.
	AtMost *int
}

// Solve narrows the bounds on p's score until the task is done or ctx ends.
// Either way, what it returns is proved.
func (s *Solver) Solve(ctx context.Context, p board.Position, task Task) Proof {
	root, known := s.begin(p, task.Moves)
	plan := s.plan(root, known.bounds(), task)
	if task.AtLeast != nil {
		known.Lower = max(known.Lower, *task.AtLeast)
	}
	if task.AtMost != nil {
		known.Upper = min(known.Upper, *task.AtMost)
	}
	if proof.Allowed(p, task.Moves) == p.Moves() && !known.Exact() {
		if score, ok := s.bookScore(p); ok {
			known.Upper, plan.Early = score, []int{score} // only the move is in doubt
		}
	}
	for !known.bounds().Solved(task.Weak) && !known.bounds().Empty() && s.ask(ctx, root, plan.Next(known.bounds()), &known) {
		if task.Progress != nil {
			task.Progress(known)
		}
	}
	return known
}

// Reaches asks one question: does p, by one of moves (any, if none is legal), score at least goal?
// Unless ctx ends first, the proof has Lower ≥ goal or Upper < goal.
func (s *Solver) Reaches(ctx context.Context, p board.Position, moves board.Bitboard, goal int) Proof {
	root, known := s.begin(p, moves)
	if !known.bounds().Answers(goal) {
		s.ask(ctx, root, goal, &known)
	}
	return known
}

// Nodes returns how many nodes the solver has searched. Any goroutine may call it.
func (s *Solver) Nodes() uint64 { return s.nodes.Load() }

// ask puts one question to every thread, takes the first answer, and adds it to what is known.
func (s *Solver) ask(ctx context.Context, root kernel.Node, goal int, known *Proof) (answered bool) {
	root.Goal = goal
	q := &question{ctx: ctx, root: root}
	if s.asking != nil {
		s.asking.Add(1)
		defer s.asking.Add(-1)
	}
	for q.again = true; q.again; {
		if q.again = false; !q.shared {
			s.staff(s.rules.game)
		}
		s.workers[0].answer(q)
	}
	q.helpers.Wait()
	switch {
	case !q.answered.Load():
		return false
	case q.value >= goal:
		known.Lower, known.Move = min(q.value, known.Upper), q.move
	default:
		known.Upper = max(q.value, known.Lower)
	}
	return true
}

// begin readies the workers for p, and proves what needs no search.
func (s *Solver) begin(p board.Position, only board.Bitboard) (kernel.Node, Proof) {
	if p.Over() {
		return kernel.Node{}, Proof{p.FinalScore(), p.FinalScore(), board.NoSquare}
	}
	outlook, moves := proof.Look(p), proof.Allowed(p, only)
	root := kernel.Node{
		Mover: p.Stones(p.Mover()), Filled: p.Filled(), Left: p.Game().Size() - p.Ply(),
		Mine: outlook.Mine, Theirs: outlook.Theirs, Moves: moves.And(outlook.Safe),
	}
	bounds, move := outlook.Bounds(moves)
	known := Proof{bounds.Lower, bounds.Upper, move}
	s.staff(p.Game())
	if s.seal = sealOf(s.Book); s.Book != nil && p.Ply() < s.Book.MaxPly() && !known.Exact() {
		s.takeBookMoves(p, &root, &known)
	}
	return root, known
}

// entries returns the part of the table that is in use.
func (s *Solver) entries() bucket.Bounds {
	if s.Table == nil {
		s.Table = tt.NewHeapBounds(16 << 20)
	}
	return s.Table.Entries()
}

// hasGrown reports whether the table has another size than the rules take it to have.
func (s *Solver) hasGrown() bool { return len(s.rules.locator.Table) != len(s.entries()) }

func (s *Solver) staff(g *board.Game) {
	if s.rules == nil || s.rules.game != g || s.hasGrown() || &s.rules.locator.Table[0] != &s.entries()[0] {
		s.rules = newRules(g, s.entries())
		s.workers = []*worker{newWorker(s)}
	}
}
