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
// gives a win in one before it must, and settles for a shorter one if it finds none.
func finishLine(p board.Position, line Line) []board.Square {
	plies := max(line.Mate(p), -line.Mate(p))
	if plies == 0 || playOut(p, line.Moves).Over() {
		return line.Moves
	}
	const attempts, patience = 20_000, 100
	random := rand.New(rand.NewPCG(p.Key(), 0))
	best := line.Moves
	for i := 0; i < attempts && len(best) < plies && (i < patience || len(best) == len(line.Moves)); i++ {
		if moves := wander(p, line.Moves, plies, random); len(moves) > len(best) {
			best = moves
		}
	}
	return best
}

// wander continues moves at random. It returns them if the side that would play the last
// of so many plies has won by then.
func wander(p board.Position, moves []board.Square, plies int, random *rand.Rand) []board.Square {
	p, moves = playOut(p, moves), slices.Clip(moves)
	for left := plies - len(moves); left > 0; left-- {
		winner := left%2 == 1
		if wins := p.Moves().And(p.Threats(p.Mover())); !wins.IsEmpty() && winner {
			return append(moves, wins.First())
		} else if !wins.IsEmpty() {
			return nil
		}
		choices := p.SafeMoves()
		if !winner && (left == 2 || choices.IsEmpty()) {
			choices = p.Moves().AndNot(choices)
		}
		if choices.IsEmpty() {
			return nil
		}
		for range random.IntN(choices.Count()) {
			choices = choices.AndNot(choices.First().Bit())
		}
		p, moves = p.Play(choices.First()), append(moves, choices.First())
	}
	return nil
}
