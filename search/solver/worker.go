package solver

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"inarow/board"
	"inarow/internal/engine/bucket"
	"inarow/internal/engine/deadline"
	"inarow/internal/engine/guide"
	"inarow/internal/engine/kernel"
	"inarow/internal/engine/network"
)

// A question is whether the root reaches its goal. Every thread searches it whole.
type question struct {
	ctx  context.Context
	root kernel.Node

	shared  bool // whether helpers have joined
	again   bool // whether the first thread must start over
	helpers sync.WaitGroup

	answered atomic.Bool // whoever sets it writes value and move
	value    int
	move     board.Square
}

func (q *question) over() bool { return q.answered.Load() || deadline.Passed(q.ctx) }

func (q *question) settle(value int, move board.Square) {
	if q.answered.CompareAndSwap(false, true) {
		q.value, q.move = value, move
	}
}

// A worker is one thread's state.
type worker struct {
	solver *Solver
	rules  *rules
	kernel kernel.Kernel
	table  bucket.Bounds
	busy   *busySet // nil while it works alone
	frames []frame  // the first only holds the root
	root   kernel.Child

	guide        *guide.Guide // nil if there is none
	rootView     guide.View
	detours      uint64 // the nodes spent on detours
	guideAgainAt uint64 // the nodes at which an unguided subtree has outgrown its forecast
	change       network.Change

	blocking

	question *question
	started  uint64 // nodes, when the question was put
	// Nodes with more than earlyLeft empty cells refine their children; those with at least
	// bookLeft may be in the book; those with at least sharedLeft are divided among the threads.
	earlyLeft, bookLeft, sharedLeft int

	nodes, counted, nextPoll, pollEvery uint64
	unwind                              int // the search returns at once from this depth and all deeper
	unwindValue                         int // the value of the node at that depth, if it is not the root

	_ [64]byte // keeps the next worker off this one's cache line
}

const (
	rootDepth = 1
	noUnwind  = math.MaxInt
)

func newWorker(s *Solver) *worker {
	g := s.rules.game
	w := &worker{solver: s, rules: s.rules, kernel: s.rules.kernel, table: s.rules.locator.Table, frames: make([]frame, g.Size()+1), pollEvery: 64}
	moves := g.Width()
	if !g.Gravity() {
		moves, w.pollEvery = g.Size(), 1 // these nodes are slow
	}
	for i := range w.frames {
		moves = min(moves, g.Size()+1-i)
		w.frames[i] = frame{own: expansion{Brood: kernel.NewBrood(moves)}, order: make([]turn, moves)}
		w.frames[i].expansion = &w.frames[i].own
	}
	return w
}

func (w *worker) takeUp(q *question) {
	w.question, w.unwind = q, noUnwind
	w.started = w.nodes
	w.bookLeft, w.sharedLeft = math.MaxInt, math.MaxInt
	if book := w.solver.Book; book != nil {
		w.bookLeft = w.rules.game.Size() - book.MaxPly()
	}
	w.earlyLeft = min(w.rules.game.Size()-w.rules.foldPly(), w.bookLeft)
	if w.busy = nil; q.shared {
		w.share()
	}
	w.frames[0].Blocks[0].SetNode(0, q.root)
	w.root = kernel.Child{Goal: int8(q.root.Goal), Left: uint8(q.root.Left)}
	w.guideRoot(q.root)
	w.rootTryAt, w.rootBudget = w.nodes, firstRootBudget
}

// answer searches q, and publishes the result unless the search was cut short.
func (w *worker) answer(q *question) {
	w.takeUp(q)
	value := w.search(&w.root, rootDepth)
	w.count()
	switch {
	case w.unwind != noUnwind:
	case value >= q.root.Goal:
		q.settle(value, w.witness(value))
	default:
		q.settle(value, board.NoSquare)
	}
}

// witness returns the root move that gave the value.
func (w *worker) witness(value int) board.Square {
	for i := range w.frames[rootDepth].Blocks {
		b := &w.frames[rootDepth].Blocks[i]
		if lane := slices.Index(b.Result[:], int64(value)); lane >= 0 {
			return board.Square(b.Square[lane])
		}
	}
	panic("solver: a cutoff with no move")
}

func (w *worker) count() {
	w.solver.nodes.Add(w.nodes - w.counted)
	w.counted = w.nodes
}

// outgrowsTable moves on to the whole table before its first part is full.
func (w *worker) outgrowsTable() bool {
	const shortRun = 100_000
	if w.solver.Nodes() > shortRun {
		w.solver.Table.Grow()
	}
	return w.solver.hasGrown()
}

// poll reports whether to abandon the node at depth: because the question is over, or must
// begin again with more memory or helpers, or because another thread has answered that node or one above it.
func (w *worker) poll(depth int) bool {
	w.count()
	w.nextPoll = w.nodes + w.pollEvery
	if w.question.over() {
		w.unwind = 0
		return true
	}
	if w.busy == nil {
		if w.question.again = w.outgrowsTable() || w.recruit(); w.question.again {
			w.unwind = 0
		}
		return w.question.again
	}
	for d := rootDepth + 1; d <= depth && int(w.frames[d].node.Left) >= w.sharedLeft; d++ {
		if value, known := w.lookUp(w.frames[d].node); known {
			w.unwind, w.unwindValue = d, value
			return true
		}
	}
	return false
}
