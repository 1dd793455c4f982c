package search

import (
	"context"
	"math/rand/v2"
	"slices"

	"inarow/board"
)

func playOut(p board.Position, moves []board.Square) board.Position {
	for _, move := range moves {
		p = p.Play(move)
	}
	return p
}

// perfectLine follows a decided line's first move with moves that hold its score,
// to the end of the game or until ctx ends.
func (e *Engine) perfectLine(ctx context.Context, p board.Position, line Line) []board.Square {
	moves, score := slices.Clone(line.Moves[:1]), -line.Proved()
	for p = p.Play(moves[0]); !p.Over(); score = -score {
		// If the score is only a bound, the loser may not reach it. Then any move of the proof's will do.
		proof := e.solver.Reaches(ctx, p, board.Bitboard{}, score)
		if proof.Lower < score && proof.Upper >= score {
			break
		}
		moves, p = append(moves, proof.Move), p.Play(proof.Move)
	}
	return moves
}

// finishLine makes a line end in the win that its score claims, as clients require, where the
// search or the solver left off before it. It looks for a way there on which neither side
// gives a win in one before it must. If the score is only a bound, the way may be shorter.
func finishLine(p board.Position, line Line) []board.Square {
	plies, end := max(line.Mate(p), -line.Mate(p)), playOut(p, line.Moves)
	if plies == 0 || end.Over() {
		return line.Moves
	}
	const attempts, stepsPerPly = 300, 4
	patience := attempts / 2
	if !line.Exact() {
		patience = 3
	}
	w := wanderer{random: rand.New(rand.NewPCG(p.Key(), 0)), moves: slices.Clip(line.Moves)}
	for attempt := range attempts {
		w.steps, w.mayEndEarly = stepsPerPly*plies, attempt >= patience
		if w.walk(end, plies-len(line.Moves)) {
			break
		}
	}
	return w.moves
}

// A wanderer plays at random, and turns back from dead ends for a limited number of steps.
type wanderer struct {
	random      *rand.Rand
	moves       []board.Square
	steps       int
	mayEndEarly bool
}

// walk adds moves from p by which the side that plays the last of so many plies wins.
func (w *wanderer) walk(p board.Position, plies int) bool {
	winnerMoves := plies%2 == 1
	if wins := p.Moves().And(p.Threats(p.Mover())); !wins.IsEmpty() {
		won := plies == 1 || winnerMoves && w.mayEndEarly
		if won {
			w.moves = append(w.moves, wins.First())
		}
		return won
	}
	choices := p.SafeMoves()
	if !winnerMoves && (plies == 2 || choices.IsEmpty()) {
		choices = p.Moves().AndNot(choices)
	}
	var room [board.MaxSquares]board.Square
	moves := slices.AppendSeq(room[:0], choices.Squares())
	for ; plies > 1 && len(moves) > 0 && w.steps > 0; moves = moves[1:] {
		i := w.random.IntN(len(moves))
		moves[0], moves[i] = moves[i], moves[0]
		w.moves, w.steps = append(w.moves, moves[0]), w.steps-1
		if w.walk(p.Play(moves[0]), plies-1) {
			return true
		}
		w.moves = w.moves[:len(w.moves)-1]
	}
	return false
}
