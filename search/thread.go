package search

import (
	"context"
	"sync/atomic"

	"inarow/board"
	"inarow/eval"
	"inarow/internal/engine/deadline"
	"inarow/internal/engine/tally"
	"inarow/tt"
)

const maxSymmetries = 8

// A frame is the search's state at one ply, allocated once.
type frame struct {
	keys        [maxSymmetries]uint64 // of the position's images
	symmetry    int                   // the image that the table holds: the one with the least key
	moves       []rankedMove
	putOff      []uint8 // indexes of moves that another thread was in
	threatening board.Bitboard
	killer      board.Square
	tried       board.Square // the move whose subtree is being searched
	line        []board.Square
}

// A thread is one goroutine's depth-limited search. helpers.go says how threads work together.
type thread struct {
	game       *board.Game
	root       *root
	stack      *tally.Stack
	frames     []frame // by the number of stones
	history    [2][board.MaxSquares]int32
	imageKeys  [2][board.MaxSquares][maxSymmetries]uint64
	preimages  [maxSymmetries][board.MaxSquares]board.Square
	symmetries int
	inLine     [board.MaxSquares]board.Bitboard // the cells that share a line with each

	table   *tt.Table
	without Technique
	busy    *busySet // nil while it works alone

	ctx      context.Context
	maxNodes uint64 // or zero
	nodes    uint64
	answered uint64 // by the table
	nextPoll uint64
	counted  uint64
	total    *atomic.Uint64 // of all threads
	deepest  int            // the most stones in any node
	stopped  bool
	steps    steps
}

func newThread(e eval.Evaluator) *thread {
	g := e.Game()
	t := &thread{game: g, stack: e.NewStack(), frames: make([]frame, g.Size()+1)}
	for ply := range t.frames {
		left := g.Size() - ply
		t.frames[ply] = frame{moves: make([]rankedMove, 0, left), putOff: make([]uint8, 0, left), line: make([]board.Square, 0, left)}
	}
	for s := range g.Cells().Squares() {
		for symmetry := range g.Symmetries() {
			image := g.Image(s, symmetry)
			t.preimages[symmetry][image] = s
			for side := range t.imageKeys {
				t.imageKeys[side][s][symmetry] = g.Zobrist(board.Side(side), image)
			}
		}
	}
	for _, line := range g.Lines() {
		for s := range line.Squares() {
			t.inLine[s] = t.inLine[s].Or(line)
		}
	}
	t.forget()
	return t
}

// forget drops what earlier searches taught about the order of moves.
func (t *thread) forget() {
	clear(t.history[:])
	t.answered = 0
	for ply := range t.frames {
		t.frames[ply].killer = board.NoSquare
	}
}

func (t *thread) uses(technique Technique) bool { return t.without&technique == 0 }

// begin sets the position, and how long the thread may search it.
func (t *thread) begin(ctx context.Context, r *root, maxNodes uint64) {
	p := r.p
	t.root = r
	t.stack.Reset(p)
	t.symmetries = 1
	if t.uses(Symmetry) {
		t.symmetries = t.game.Symmetries()
	}
	for symmetry := range t.symmetries {
		t.frames[p.Ply()].keys[symmetry] = p.Image(symmetry).Key()
	}
	t.ctx, t.maxNodes, t.stopped, t.nextPoll = ctx, maxNodes, false, t.nodes
}

// visit counts a node, and reports whether the search is over.
func (t *thread) visit() bool {
	if t.nodes >= t.nextPoll {
		t.poll()
	}
	if !t.stopped {
		t.nodes++
	}
	return t.stopped
}

func (t *thread) poll() {
	const interval = 128
	total := t.count()
	t.stopped = t.stopped || deadline.Passed(t.ctx) || t.maxNodes > 0 && total >= t.maxNodes
	t.nextPoll = t.nodes + min(interval, t.maxNodes-total-1) + 1
}

// count adds the thread's new nodes to the total, and returns it.
func (t *thread) count() uint64 {
	fresh := t.nodes - t.counted
	t.counted = t.nodes
	return t.total.Add(fresh)
}

// follow works out the keys of the position after a move, and starts to read its entry.
func (t *thread) follow(move board.Square) {
	ply := t.stack.Ply()
	from, to, change := &t.frames[ply], &t.frames[ply+1], &t.imageKeys[ply&1][move%board.MaxSquares]
	least := 0
	for i := range min(t.symmetries, maxSymmetries) {
		if to.keys[i] = from.keys[i] ^ change[i]; to.keys[i] < to.keys[least] {
			least = i
		}
	}
	to.symmetry = least
	t.table.Prefetch(to.tableKey())
}

// tableKey is multiplied because the least of several keys leans towards the first buckets.
func (f *frame) tableKey() uint64 { return f.keys[f.symmetry%maxSymmetries] * 0x9e3779b97f4a7c15 }

func (t *thread) probe(f *frame) (tt.Entry, bool) {
	if !t.uses(Table) {
		return tt.Entry{Move: board.NoSquare}, false
	}
	e, found := t.table.Probe(f.tableKey())
	if e.Move < board.MaxSquares {
		e.Move = t.preimages[f.symmetry][e.Move]
	}
	return e, found
}

func (t *thread) store(f *frame, e tt.Entry) {
	if e.Move != board.NoSquare {
		e.Move = t.game.Image(e.Move, f.symmetry)
	}
	if t.uses(Table) {
		t.table.Store(f.tableKey(), e)
	}
}
