// Package solver finds exact scores by proof search.
//
// A score is for the side to move: 0 is a draw, a win on move m of the game is
// 1 + (W·H − m) / 2, and a loss is its negative.
package solver

import (
	"cmp"
	"context"
	"sync/atomic"

	"inarow/board"
	"inarow/internal/engine/kernel"
	"inarow/tt"
)

// A Book knows the exact scores of some early positions.
type Book interface {
	// Score returns p's exact score, if the book has it.
	Score(p board.Position) (score int, ok bool)
	// MaxPly returns the most stones that a position in the book has.
	MaxPly() int
}

// A Solver proves scores in any game, one position at a time. Set its fields between calls.
type Solver struct {
	Table   *tt.Bounds
	Threads int  // 0 means 1
	Book    Book // optional

	rules   *rules
	workers []*worker
	busy    *busySet
	nodes   atomic.Uint64
	asking  *atomic.Int32 // how many of its forks, itself included, have a question open
}

// Fork returns a Solver for another goroutine, with the same table. The two share Threads:
// each takes more than one only while the other is idle.
func (s *Solver) Fork() *Solver {
	if s.asking == nil {
		s.asking = new(atomic.Int32)
	}
	return &Solver{Table: s.Table, Threads: s.Threads, Book: s.Book, asking: s.asking}
}

// A Proof is what is known of a position's score.
type Proof struct {
	Lower, Upper int
	// Move scores at least Lower. It is board.NoSquare only in a finished game.
	Move board.Square
}

// Exact reports whether the bounds meet.
func (p Proof) Exact() bool { return p.Lower == p.Upper }

// Decided reports whether the bounds tell a win, a draw and a loss apart.
func (p Proof) Decided() bool { return p.Exact() || p.Lower > 0 || p.Upper < 0 }

// A Task says how far to solve. The zero Task asks for the exact score.
type Task struct {
	// Weak stops at win, draw or loss.
	Weak bool
	// Moves, if not empty, limits the first move to these legal ones.
	Moves board.Bitboard
	// AtLeast, if set, is a lower bound that is proved already. The proof's Move need not reach it.
	AtLeast *int
	// Guess is the likeliest score. A good one saves some work.
	Guess int
	// Progress, if set, is called each time a bound improves.
	Progress func(Proof)
}

// Solve narrows the bounds on p's score until the task is done or ctx ends.
// Either way, what it returns is proved.
func (s *Solver) Solve(ctx context.Context, p board.Position, task Task) Proof {
	root, proof := s.begin(p, task.Moves)
	plan := newPlan(proof, task)
	if task.AtLeast != nil {
		proof.Lower = max(proof.Lower, *task.AtLeast)
	}
	if score, ok := s.bookScore(p); ok && task.Moves.IsEmpty() {
		proof.Upper, plan.early = score, []int{score} // only the move is in doubt
	}
	for !proof.Exact() && !(task.Weak && proof.Decided()) {
		if !s.ask(ctx, root, plan.next(proof), &proof) {
			break
		}
		if task.Progress != nil {
			task.Progress(proof)
		}
	}
	return proof
}

// Reaches asks one question: does p, by one of moves (any, if empty), score at least goal?
// Unless ctx ends first, the proof has Lower ≥ goal or Upper < goal.
func (s *Solver) Reaches(ctx context.Context, p board.Position, moves board.Bitboard, goal int) Proof {
	root, proof := s.begin(p, moves)
	if proof.Lower < goal && goal <= proof.Upper {
		s.ask(ctx, root, goal, &proof)
	}
	return proof
}

// Nodes returns how many nodes the solver has searched. Any goroutine may call it.
func (s *Solver) Nodes() uint64 { return s.nodes.Load() }

// ask puts one question to every thread, takes the first answer, and adds it to proof.
func (s *Solver) ask(ctx context.Context, root kernel.Node, goal int, proof *Proof) (answered bool) {
	root.Goal = goal
	q := &question{ctx: ctx, root: root}
	q.deadline, q.hasDeadline = ctx.Deadline()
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
		proof.Lower, proof.Move = min(q.value, proof.Upper), q.move
	default:
		proof.Upper = max(q.value, proof.Lower)
	}
	return true
}

// begin readies the workers for p, and proves what needs no search.
func (s *Solver) begin(p board.Position, only board.Bitboard) (kernel.Node, Proof) {
	if p.Over() {
		return kernel.Node{}, Proof{p.FinalScore(), p.FinalScore(), board.NoSquare}
	}
	s.staff(p.Game())
	g := p.Game()
	root := kernel.Node{
		Mover: p.Stones(p.Mover()), Filled: p.Filled(), Left: g.Size() - p.Ply(),
		Mine: p.Threats(p.Mover()), Theirs: p.Threats(p.Mover().Other()),
	}
	moves := p.Moves()
	if !only.IsEmpty() {
		moves = moves.And(only)
	}
	if wins := moves.And(root.Mine); !wins.IsEmpty() {
		score := g.WinScore(p.Ply() + 1)
		return root, Proof{score, score, wins.First()}
	}
	root.Moves = moves.And(p.SafeMoves())
	switch {
	case root.Moves.IsEmpty():
		score := -g.WinScore(p.Ply() + 2)
		return root, Proof{score, score, cmp.Or(moves.And(root.Theirs), moves).First()}
	case root.Left <= 2:
		return root, Proof{0, 0, root.Moves.First()}
	}
	proof := Proof{-g.WinScore(p.Ply() + 4), g.WinScore(p.Ply() + 3), root.Moves.First()}
	if s.Book != nil && p.Ply() < s.Book.MaxPly() {
		s.takeBookMoves(p, &root, &proof)
	}
	return root, proof
}

// takeBookMoves moves what the book knows from the root's moves into the proof.
func (s *Solver) takeBookMoves(p board.Position, root *kernel.Node, proof *Proof) {
	for move := range root.Moves.Squares() {
		if score, ok := s.Book.Score(p.Play(move)); ok {
			if root.Moves = root.Moves.AndNot(move.Bit()); -score > proof.Lower {
				proof.Lower, proof.Move = -score, move
			}
		}
	}
	if root.Moves.IsEmpty() {
		proof.Upper = proof.Lower
	}
}

func (s *Solver) bookScore(p board.Position) (score int, ok bool) {
	if s.Book == nil {
		return 0, false
	}
	return s.Book.Score(p)
}

// hasGrown reports whether the table is larger than the rules take it to be.
func (s *Solver) hasGrown() bool { return len(s.rules.locator.Table) != len(s.Table.Entries()) }

func (s *Solver) staff(g *board.Game) {
	if s.rules == nil || s.rules.game != g || s.rules.table != s.Table || s.hasGrown() {
		s.rules = newRules(g, s.Table)
		s.workers = []*worker{newWorker(s)}
	}
}
