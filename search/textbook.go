package search

import (
	"cmp"
	"context"
	"slices"

	"inarow/internal/engine/reference"
)

// runTextbook plays by plain minimax or alpha-beta. It deepens so that it has a move when stopped.
func (j *job) runTextbook(ctx context.Context) {
	t := j.threads[0]
	method := reference.Method{AlphaBeta: j.options.Algorithm == AlphaBeta, Leaf: reference.Estimator(t.stack)}
	for _, m := range j.moves {
		method.Moves = method.Moves.Or(m.Moves[0].Bit())
	}
	left := j.p.Game().Size() - j.p.Ply()
	for method.Depth = 1; method.Depth <= min(cmp.Or(j.limits.Depth, left), left); method.Depth++ {
		if used := j.Nodes() - j.startNodes; j.limits.Nodes > 0 {
			if method.MaxNodes = j.limits.Nodes - used; used >= j.limits.Nodes {
				return
			}
		}
		result, err := method.Search(ctx, j.p)
		if j.searchNodes.Add(result.Expanded); err != nil {
			return
		}
		promote(j.moves, slices.IndexFunc(j.moves, func(m Line) bool { return m.Moves[0] == result.Move }))
		best := &j.moves[0]
		score, decided := reference.ScoreOf(result.Value)
		if decided || method.Depth == left {
			best.narrow(score, score)
		} else {
			best.Estimate = result.Value
		}
		j.depth, j.lines = method.Depth, 1
		if j.announce(); decided {
			return
		}
	}
}
