package search

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"inarow/board"
	"inarow/internal/engine/tally"
)

// A padder lengthens lines as clients require, where the search or the solver left off early.
// It follows the evaluation, and turns back from dead ends for a limited number of steps.
type padder struct {
	stack *tally.Stack

	random      *rand.Rand
	noise       int // added to estimates, so that each attempt goes another way
	moves       []board.Square
	steps       int
	mayEndEarly bool
}

// pad returns a copy of a line that has a reply, since clients take a line of one move for the
// end of the game. If the score is a win or a loss, the line ends in that. On the way neither side
// misses a win in one, nor gives one before it must. If the score is only a bound, it may end sooner.
func (w padder) pad(p board.Position, score Score, line []board.Square) []board.Square {
	const attempts, stepsPerPly, noisePerAttempt = 300, 4, 50
	plies, patience := max(score.Mate(p), -score.Mate(p)), attempts/2
	if !score.Exact() {
		patience = 3
	}
	end := p
	for _, move := range line {
		end = end.Play(move)
	}
	if w.moves = slices.Clone(line); end.Over() || plies == 0 && len(line) > 1 {
		return w.moves
	}
	w.stack.Reset(end)
	w.random = rand.New(rand.NewPCG(p.Key(), 0))
	for attempt := 0; plies > 0 && attempt < attempts; attempt++ {
		w.steps, w.mayEndEarly, w.noise = stepsPerPly*plies, attempt >= patience, attempt*noisePerAttempt
		if w.walk(end, plies-len(line)) {
			return w.moves
		}
	}
	if len(line) > 1 { // no way leads on from its end
		return w.pad(p, score, line[:1])
	}
	w.noise = 0
	return append(w.moves, w.favourite(cmp.Or(end.Moves().And(end.Threats(end.Mover())), end.SafeMoves(), end.Moves())))
}

// walk adds moves from p by which the side that plays the last of so many plies wins.
func (w *padder) walk(p board.Position, plies int) bool {
	winnerMoves := plies%2 == 1
	if wins := p.Moves().And(w.stack.Threats(p.Mover())); !wins.IsEmpty() {
		won := plies == 1 || winnerMoves && w.mayEndEarly
		if won {
			w.moves = append(w.moves, wins.First())
		}
		return won
	}
	threats := w.stack.Threats(p.Mover().Other())
	choices := p.Game().SafeMoves(p.Moves(), threats)
	if !winnerMoves && choices.IsEmpty() {
		choices = cmp.Or(p.Moves().And(threats), p.Moves())
	} else if !winnerMoves && plies == 2 {
		choices = p.Moves().AndNot(choices)
	}
	for plies > 1 && !choices.IsEmpty() && w.steps > 0 {
		move := w.favourite(choices)
		w.moves, w.steps, choices = append(w.moves, move), w.steps-1, choices.AndNot(move.Bit())
		w.stack.Push(move)
		if w.walk(p.Play(move), plies-1) {
			return true
		}
		w.stack.Pop()
		w.moves = w.moves[:len(w.moves)-1]
	}
	return false
}

// favourite returns the move that looks best. Under much noise it no longer takes the time to look.
func (w *padder) favourite(moves board.Bitboard) (best board.Square) {
	const deafening = 500
	most := math.MinInt
	for move := range moves.Squares() {
		value := w.random.IntN(w.noise + 1)
		if w.noise < deafening && moves != move.Bit() {
			w.stack.Push(move)
			value -= w.stack.Score()
			w.stack.Pop()
		}
		if value > most {
			best, most = move, value
		}
	}
	return best
}

// padder returns one with a stack that no search uses.
func (j *job) padder() padder { return padder{stack: j.spareStack(j.evaluator)} }
