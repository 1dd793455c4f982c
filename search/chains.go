package search

import (
	"cmp"

	"inarow/board"
)

// Without gravity, games are decided by chains of forcing moves: fours, which must be blocked at
// once, and open threes, which leave the other side a few defences and its own fours.

const (
	longestChain = 4   // moves past the horizon; forced blocks are free
	chainMargin  = 300 // an estimate so far below alpha starts no chain
)

// steps is the state of a chain that is deepened by steps.
type steps struct {
	wanted     bool
	longest    int     // of the present step, or 0 between chains
	unfinished [2]bool // whether each side had a chain cut short
}

// doubles narrows the moves of a position in which neither side has a threat. If the mover can make
// two threats at once, that move wins. If the other side could, every move loses but those that
// spoil it, or make a threat first.
func (t *thread) doubles(moves board.Bitboard) (left board.Bitboard, wins, pressed bool) {
	if own, _ := t.stack.Doubles(t.stack.Mover()); !own.IsEmpty() {
		return own, true, false
	}
	theirs, defences := t.stack.Doubles(t.stack.Mover().Other())
	if theirs.IsEmpty() {
		return moves, false, false
	}
	_, fours := t.stack.ThreatMoves(moves)
	return moves.And(defences).Or(fours), false, true
}

// chain is horizon without gravity. A mover who is pressed must defend. Otherwise it may take the
// estimate, or go on with a four or, at the start of a chain, an open three.
func (t *thread) chain(f *frame, moves board.Bitboard, pressed bool, depth, alpha, beta int) int {
	if depth == 0 && t.steps.wanted && t.steps.longest == 0 {
		return t.chainBySteps(f, moves, pressed, alpha, beta)
	}
	_, fours := t.stack.ThreatMoves(moves)
	ended := -depth >= cmp.Or(t.steps.longest, longestChain)
	if pressed && !ended {
		best := t.improve(f, -infinity, moves.AndNot(fours), depth, alpha, beta)
		return t.improve(f, best, fours, depth, alpha, beta)
	}
	best := t.estimate()
	switch mover := t.stack.Mover(); {
	case best >= beta || best+chainMargin < alpha:
		return best
	case ended:
		t.steps.unfinished[mover] = t.steps.unfinished[mover] || !fours.IsEmpty()
		return best
	case depth < 0: // fours that have nothing to do with each other would be tried in every order
		last := t.frames[t.stack.Ply()-2].tried
		return t.improve(f, best, fours.And(t.inLine[last%board.MaxSquares]), depth, alpha, beta)
	}
	if best = t.improve(f, best, fours, depth, alpha, beta); best >= beta {
		return best
	}
	return t.improve(f, best, t.stack.OpenThrees().And(moves).AndNot(fours), depth, alpha, beta)
}

// chainBySteps follows ever longer chains. While a side has a chain unfinished, the value is only
// one end of an interval: it may yet move in that side's favour. It stops once that cannot matter.
func (t *thread) chainBySteps(f *frame, moves board.Bitboard, pressed bool, alpha, beta int) (value int) {
	mover, s := t.stack.Mover(), &t.steps
	for s.longest = 2; ; s.longest *= 2 {
		s.unfinished = [2]bool{}
		value = t.chain(f, moves, pressed, 0, alpha, beta)
		mayRise, mayFall := s.unfinished[mover] && value < beta, s.unfinished[mover.Other()] && value > alpha
		if !mayRise && !mayFall || s.longest >= longestChain || t.stopped || max(value, -value) >= minMate {
			s.longest = 0
			return value
		}
	}
}
