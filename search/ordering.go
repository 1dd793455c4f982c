package search

import (
	"math"

	"inarow/board"
)

// Moves are tried in the order: the table's, those that make a threat, killers, and the rest
// by history and by what they do to the open lines.
const (
	rankTable   = 1 << 24
	rankThreat  = 1 << 18
	rankKiller  = 1 << 16
	rankPerGain = 64
	maxHistory  = 1 << 12
)

type rankedMove struct {
	move board.Square
	rank int32
}

// rank fills f.moves and f.threatening.
func (t *thread) rank(f *frame, moves board.Bitboard, tableMove board.Square) {
	f.threatening, _ = t.stack.ThreatMoves(moves)
	f.moves = f.moves[:0]
	history := &t.history[t.stack.Mover()]
	for move := range moves.Squares() {
		rank := history[move%board.MaxSquares] + int32(rankPerGain*t.stack.Gain(move))
		switch {
		case move == tableMove:
			rank = rankTable
		case f.threatening.Has(move):
			rank += rankThreat
		case move == f.killer:
			rank += rankKiller
		}
		f.moves = append(f.moves, rankedMove{move, rank})
	}
}

// pick puts the best of the moves from i on at i, and returns it.
func (f *frame) pick(i int) board.Square {
	best := i
	for j := i + 1; j < len(f.moves); j++ {
		if f.moves[j].rank > f.moves[best].rank {
			best = j
		}
	}
	f.moves[i], f.moves[best] = f.moves[best], f.moves[i]
	return f.moves[i].move
}

// reward remembers that the move at i cut off, and that those before it did not.
func (t *thread) reward(f *frame, i, depth int) {
	if t.uses(Killers) && !f.threatening.Has(f.moves[i].move) {
		f.killer = f.moves[i].move
	}
	if !t.uses(History) || i == 0 {
		return
	}
	history, step := &t.history[t.stack.Mover()], int32(min(8*depth*depth, maxHistory/4))
	for j, m := range f.moves[:i+1] {
		change := -step
		if j == i {
			change = step
		}
		// The pull towards zero keeps history within maxHistory, and lets it follow the game.
		history[m.move] += change - history[m.move]*step/maxHistory
	}
}

var reductions = func() (table [32][32]uint8) {
	for depth := 2; depth < len(table); depth++ {
		for i := 1; i < len(table[depth]); i++ {
			table[depth][i] = uint8(0.5 + math.Log(float64(depth))*math.Log(float64(i+1))/1.6)
		}
	}
	return table
}()

// reduction returns how many plies shallower the quiet move at i is first searched.
func reduction(depth, i int, principal bool) int {
	r := int(reductions[min(depth, 31)][min(i, 31)])
	if principal {
		r--
	}
	return min(r, depth-1)
}

// lateMoves returns how many moves are searched before quiet ones are skipped.
// Only wide boards, and those without gravity, have so many.
func lateMoves(depth int) int { return 5 + 2*depth*depth }
