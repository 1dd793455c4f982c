package search

import (
	"inarow/board"
	"inarow/tt"
)

// A value of the depth-limited search is an estimate, or mateValue less the move of the game
// on which the mover wins, or the negative of that. It means the same at any ply.
const (
	maxEstimate = 10_000
	mateValue   = 30_000
	minMate     = mateValue - board.MaxSquares
	infinity    = mateValue + 1
)

// threatPlies is how far past the horizon moves that force a block are tried.
const threatPlies = 6

// search returns the value of the position on t.stack, in which the mover has no win in one.
// A value at or below alpha is an upper bound, and one at or above beta a lower bound.
//
// A lower bound that says the mover wins, and an upper bound that says it loses, are always
// true: a reduced move can only make a win go unseen, and no move is left out of a node that
// claims a loss. With depth at least the number of empty cells nothing is reduced, and the
// value is exact. Once t.stopped is set, values mean nothing.
func (t *thread) search(depth, alpha, beta int) int {
	ply := t.stack.Ply()
	f := &t.frames[ply]
	f.line, t.deepest = f.line[:0], max(t.deepest, ply)
	if t.visit() {
		return 0
	}

	// 1. Drop the moves that lose at once. With none left, or next to no cells, the game is over.
	left := t.game.Size() - ply
	legal, threats := t.game.Playable(t.stack.Filled()), t.stack.Threats(t.stack.Mover().Other())
	moves := t.game.SafeMoves(legal, threats)
	if moves.IsEmpty() && left > 0 {
		return ply + 2 - mateValue
	}
	if left <= 2 {
		return 0
	}

	// 2. A window beyond the quickest possible win or loss is answered already.
	if best := mateValue - (ply + 3); best <= alpha {
		return best
	}
	if worst := ply + 4 - mateValue; worst >= beta {
		return worst
	}

	// 3. A forced block costs no depth, so it is played out even past the horizon.
	blocking := !legal.And(threats).IsEmpty()
	if blocking && t.uses(ThreatExtension) {
		value := t.try(moves.First(), depth, alpha, beta)
		t.extendLine(f, moves.First())
		return value
	}
	if !t.game.Gravity() && t.uses(ThreatExtension) {
		var wins, pressed bool
		switch moves, wins, pressed = t.doubles(moves); {
		case wins:
			f.line = append(f.line, moves.First())
			return mateValue - (ply + 3)
		case moves.IsEmpty():
			return ply + 4 - mateValue
		case depth <= 0:
			return t.chain(f, moves, pressed, depth, alpha, beta)
		}
	}
	if depth <= 0 {
		return t.horizon(f, moves, depth, alpha, beta)
	}

	// 4. Ask the table. On the principal variation it gives only a move, so the line stays whole.
	principal := beta-alpha > 1
	entry, found := t.probe(f)
	if value := int(entry.Score); found && !principal {
		deep := int(entry.Depth) >= min(depth, left)
		if entry.Bound&tt.Lower != 0 && value >= beta && (deep || value >= minMate) ||
			entry.Bound&tt.Upper != 0 && value <= alpha && (deep || value <= -minMate) {
			t.answered++
			return value
		}
	}

	// 5. Near the horizon, believe an estimate that is far above beta.
	selective := t.selective(depth)
	if selective && !principal && depth <= futileDepth && beta > -minMate {
		if floor := t.floor(entry, depth); floor >= beta {
			return floor
		}
	}

	// 6. Search the moves: the first with the whole window, the others to show that they are worse.
	// One that another thread is in waits until the end.
	t.rank(f, moves, entry.Move)
	best, bestMove, bound := -infinity, entry.Move, tt.Upper
	shared := t.busy != nil && depth >= sharedDepth
	for turn := 0; turn < len(f.moves)+len(f.putOff); turn++ {
		i := f.next(turn)
		move := f.moves[i].move()
		quiet := selective && i > 0 && !f.threatening.Has(move)
		if quiet && best > -minMate && i >= lateMoves(depth) {
			continue
		}
		marked := shared && i > 0 && turn == i
		if marked && !t.busy.enter(f, move) {
			f.putOff = append(f.putOff, uint8(i))
			continue
		}
		value := alpha + 1
		if quiet {
			if r := t.reduction(move, depth, i, principal); r > 0 {
				value = t.try(move, depth-1-r, alpha, alpha+1)
			}
		}
		if value > alpha && (i > 0 || !principal) {
			value = t.try(move, depth-1, alpha, alpha+1)
		}
		if value > alpha && principal && (i == 0 || value < beta) {
			value = t.try(move, depth-1, alpha, beta)
		}
		if marked {
			t.busy.leave(f, move)
		}
		if t.stopped {
			return 0
		}
		if best = max(best, value); value > alpha {
			alpha, bestMove, bound = value, move, tt.Exact
			if value >= beta {
				bound = tt.Lower
				t.reward(f, i, depth)
				break
			}
			t.extendLine(f, move)
		}
	}
	t.store(f, tt.Entry{Score: int16(best), Move: bestMove, Depth: uint8(depth), Bound: bound})
	return best
}

// horizon stands in for quiescence: the mover may take the estimate, or force a block.
func (t *thread) horizon(f *frame, moves board.Bitboard, depth, alpha, beta int) int {
	best := t.estimate()
	if best >= beta || depth <= -threatPlies || !t.uses(ThreatExtension) {
		return best
	}
	_, forcing := t.stack.ThreatMoves(moves)
	return t.improve(f, best, forcing, depth, alpha, beta)
}

// improve returns the greater of best and the values of some moves past the horizon. It stops at beta.
func (t *thread) improve(f *frame, best int, moves board.Bitboard, depth, alpha, beta int) int {
	for move := range moves.Squares() {
		if best >= beta {
			break
		}
		alpha = max(alpha, best)
		if best = max(best, t.try(move, depth-1, alpha, beta)); alpha < best && best < beta {
			t.extendLine(f, move)
		}
	}
	return best
}

// try returns the value of a move, searched to depth after it.
func (t *thread) try(move board.Square, depth, alpha, beta int) int {
	if depth > 0 { // past the horizon the table is not used
		t.follow(move)
	}
	t.frames[t.stack.Ply()].tried = move
	t.stack.Push(move)
	value := -t.search(depth, -beta, -alpha)
	t.stack.Pop()
	return value
}

func (t *thread) estimate() int { return asEstimate(t.stack.Score()) }

// asEstimate keeps a value short of those that proofs take.
func asEstimate(value int) int { return min(max(value, 1-maxEstimate), maxEstimate-1) }

// extendLine makes f's line the move and the line that was just found after it.
func (t *thread) extendLine(f *frame, move board.Square) {
	f.line = append(append(f.line[:0], move), t.frames[t.stack.Ply()+1].line...)
}
