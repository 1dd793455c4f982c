package booktool

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"inarow/board"
	"inarow/eval"
	"inarow/internal/bookfile"
	"inarow/internal/tally"
)

// Extend writes to path a book with so many more positions, from beyond its depth up to
// lastPly: those whose proofs look costliest. It keeps a journal as Build does.
func (w Workshop) Extend(ctx context.Context, f *bookfile.File, lastPly, count int, path string) error {
	if f.Shards > 1 || lastPly <= f.Ply {
		return errors.New("only a whole book can be extended, and only beyond its depth")
	}
	layers, err := walk(ctx, f.Game, lastPly)
	if err != nil {
		return err
	}
	known := maps.Collect(f.All())
	type candidate struct {
		number      uint64
		place, cost int
	}
	var candidates []candidate
	stack, lines := eval.For(f.Game).NewStack(), f.Game.Lines()
	for place, number := range slices.Concat(layers[f.Ply+1:]...) {
		if _, ok := known[number]; !ok {
			p, _ := f.Position(number) // it was reached by play
			candidates = append(candidates, candidate{number, place, guessCost(p, stack, lines)})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return b.cost - a.cost })
	candidates = candidates[:min(count, len(candidates))]
	// Back into the walk's order, in which neighbours share their proofs.
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.place, b.place) })
	numbers := make([]uint64, len(candidates))
	for i, c := range candidates {
		numbers[i] = c.number
	}
	return w.solveInto(ctx, f.Scope, numbers, path, func(scores bookfile.Scores) { maps.Copy(scores, known) })
}

// guessCost ranks a proof by what makes one long: many open lines, and an even game.
func guessCost(p board.Position, stack *tally.Stack, lines []board.Bitboard) (cost int) {
	const perOpenLine = 8
	if !p.Moves().And(p.Threats(p.Mover())).IsEmpty() || p.SafeMoves().IsEmpty() {
		return math.MinInt32
	}
	for _, line := range lines {
		for _, side := range [...]board.Side{board.First, board.Second} {
			if line.And(p.Stones(side)).IsEmpty() {
				cost += perOpenLine
			}
		}
	}
	stack.Reset(p)
	return cost - max(stack.Score(), -stack.Score())
}
