package search

import (
	"errors"
	"fmt"

	"inarow/board"
	"inarow/board/notation"
	"inarow/internal/engine/proof"
	"inarow/search/book"
)

// ErrContradiction is the error of a search in which two proofs disagree. The cause is a wrong
// book or proof table, or else a bug.
var ErrContradiction = errors.New("two proofs contradict each other: check the book and the proof table")

// A root is the one record of what is known of a position's moves. The book, the search and the
// solver all write to it, and every claim is read from it. Its moves never change places.
type root struct {
	p     board.Position
	moves []*rootMove // those that may be played, in the order of the board
	// floor is a score that some move is proved to reach, though it may not be known which.
	floor int
	err   error // set by a contradiction
}

// A rootMove is one move's record.
type rootMove struct {
	move     board.Square
	proved   proof.Interval // only narrow changes it
	estimate int            // a guess; read it through score
	line     []board.Square // the move, and the play expected after it
}

// newRoot returns what the rules say of some legal moves of an unfinished position.
func newRoot(p board.Position, allowed board.Bitboard) *root {
	r, outlook := &root{p: p, floor: proof.Unbounded.Lower}, proof.Look(p)
	for move := range allowed.Squares() {
		bounds, _ := outlook.Bounds(move.Bit())
		r.moves = append(r.moves, &rootMove{move: move, proved: bounds, line: []board.Square{move}})
	}
	return r
}

// narrow adds a proof about a move. One that contradicts what is known sets err.
func (r *root) narrow(m *rootMove, bounds proof.Interval) {
	both := m.proved.And(bounds)
	if both.Empty() {
		r.err = contradictionIn(r.p)
		return
	}
	if both.Proved() != m.proved.Proved() {
		m.line = m.line[:1:1] // it led to another result
	}
	m.proved = both
	if r.floor > bestOf(r.moves).Lower {
		r.placeFloor()
	}
}

// narrowAll adds a proof about the best of the moves.
func (r *root) narrowAll(bounds proof.Interval) {
	r.floor = max(r.floor, bounds.Lower)
	for _, m := range r.moves {
		r.narrow(m, proof.AtMost(bounds.Upper))
	}
}

// placeFloor gives the floor to the last move that can reach it.
func (r *root) placeFloor() {
	var able *rootMove
	for _, m := range r.moves {
		if m.proved.Upper >= r.floor {
			if able != nil {
				return
			}
			able = m
		}
	}
	if able == nil {
		r.err = contradictionIn(r.p)
		return
	}
	r.narrow(able, proof.AtLeast(r.floor))
}

func contradictionIn(p board.Position) error {
	return fmt.Errorf("%s: %w", notation.FEN(p), ErrContradiction)
}

// consult adds what a book says of the position and of each move.
func (r *root) consult(b *book.Book) {
	if b == nil || r.p.Ply() > b.MaxPly()+1 {
		return
	}
	for _, m := range r.moves {
		if !m.proved.Exact() {
			r.narrow(m, bookBounds(b, r.p.Play(m.move)).Negated())
		}
	}
	own := bookBounds(b, r.p)
	if len(r.moves) < r.p.Moves().Count() {
		own = proof.AtMost(own.Upper) // the move that reaches it may not be allowed
	}
	r.narrowAll(own)
}

func bookBounds(b *book.Book, p board.Position) (bounds proof.Interval) {
	bounds.Lower, bounds.Upper = b.Bounds(p)
	return bounds
}

// bestOf returns the bounds on the best of some moves.
func bestOf(moves []*rootMove) proof.Interval {
	best := moves[0].proved
	for _, m := range moves[1:] {
		best = best.Best(m.proved)
	}
	return best
}

func (m *rootMove) score() Score { return newScore(m.proved, m.estimate) }

// copyOf returns a root for another thread to write to, with its moves in the given order.
func (r *root) copyOf(order []*rootMove) *root {
	c := &root{p: r.p, floor: r.floor}
	for _, m := range order {
		c.moves = append(c.moves, new(*m))
	}
	return c
}
