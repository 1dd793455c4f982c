package book

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"inarow/internal/engine/bookfile"
)

// beamWidth times as many positions as are wanted pass their children on to the next ply.
// A costly position nearly always has a costly parent.
const beamWidth = 3

// A candidate is a position beyond a book's depth.
type candidate struct {
	number uint64
	origin int32   // the place in the walk of its ancestor in the book
	cost   float32 // foreseen, on the scale of the forecaster
}

// Extend writes to path a book with so many more positions, from beyond its depth up to
// lastPly: those whose proofs look costliest. It keeps a journal as Build does.
func (w Workshop) Extend(ctx context.Context, f *bookfile.File, lastPly, count int, path string) error {
	if f.Shards > 1 || lastPly <= f.Ply {
		return errors.New("only a whole book can be extended, and only beyond its depth")
	}
	if err := checkPly(f.Game, lastPly); err != nil {
		return err
	}
	layers, known, err := load(ctx, f)
	if err != nil {
		return err
	}
	chosen, err := w.choose(ctx, f, layers[f.Ply], known, lastPly, count)
	if err != nil {
		return err
	}
	w.book = f
	return w.solveInto(ctx, f.Scope, chosen, path, func(scores bookfile.Scores) { maps.Copy(scores, known) })
}

// choose returns the costliest descendants of a book's leaves, with neighbours together.
func (w Workshop) choose(ctx context.Context, f *bookfile.File, leaves []uint64, known bookfile.Scores, lastPly, count int) ([]uint64, error) {
	beam := make([]candidate, len(leaves))
	for i, number := range leaves {
		beam[i] = candidate{number: number, origin: int32(i)}
	}
	var chosen []candidate
	extended := 0 // by an earlier run, whose entries will fill part of the beam
	for number := range known {
		if !f.Covers(f.PlyOf(number)) {
			extended++
		}
	}
	forecaster := newForecaster(w, f, count)
	for range lastPly - f.Ply {
		var next []candidate
		err := eachChild(ctx, f.Game, numbersOf(beam), maxPositions, func(parent int, number uint64) {
			next = append(next, candidate{number: number, origin: beam[parent].origin})
		})
		if err == nil {
			err = forecaster.setCosts(ctx, next)
		}
		if err != nil {
			return nil, err
		}
		beam = costliest(next, beamWidth*(count+extended))
		chosen = costliest(slices.DeleteFunc(append(chosen, beam...), func(c candidate) bool {
			_, have := known[c.number]
			return have
		}), count)
	}
	return numbersOf(chosen), nil
}

// costliest keeps so many candidates, in the order of the walk: neighbours share their proofs.
func costliest(all []candidate, count int) []candidate {
	slices.SortFunc(all, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.cost, a.cost), cmp.Compare(a.number, b.number)) })
	kept := slices.Clone(all[:min(count, len(all))])
	slices.SortFunc(kept, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.origin, b.origin), cmp.Compare(b.number, a.number))
	})
	return kept
}

func numbersOf(candidates []candidate) []uint64 {
	numbers := make([]uint64, len(candidates))
	for i, c := range candidates {
		numbers[i] = c.number
	}
	return numbers
}
