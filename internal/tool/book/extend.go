package book

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"inarow/board"
	"inarow/internal/engine/bookfile"
	"inarow/search/solver"
	"inarow/tt"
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
	candidates := slices.DeleteFunc(slices.Concat(layers[f.Ply+1:]...), func(number uint64) bool {
		_, ok := known[number]
		return ok
	})
	costs, err := w.guessCosts(ctx, f, candidates)
	if err != nil {
		return err
	}
	places := make([]int, len(candidates))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(costs[b], costs[a]) })
	var chosen []uint64
	// In the walk's order again, in which neighbours share their proofs.
	for _, place := range slices.Sorted(slices.Values(places[:min(count, len(places))])) {
		chosen = append(chosen, candidates[place])
	}
	return w.solveInto(ctx, f.Scope, chosen, path, func(scores bookfile.Scores) { maps.Copy(scores, known) })
}

// guessCosts measures what it takes to rule out a quick win and a quick loss. That foretells
// the cost of a whole proof far better than the look of the board does.
func (w Workshop) guessCosts(ctx context.Context, f *bookfile.File, numbers []uint64) ([]uint64, error) {
	const quickPlies, tableBytes = 11, 32 << 10
	costs := make([]uint64, len(numbers))
	done, closeTables := context.WithCancel(context.Background())
	defer closeTables()
	w.Table = nil // each guess starts from an empty table, so that no neighbour makes it look cheap
	return costs, w.each(ctx, f.Game, numbers, len(numbers), func(ctx context.Context, s *solver.Solver, i int, p board.Position) (err error) {
		if s.Table == nil {
			if s.Table, err = tt.NewBounds(tableBytes); err != nil {
				return err
			}
			context.AfterFunc(done, s.Table.Close)
		}
		s.Table.Clear()
		goal, before := max(f.Game.WinScore(p.Ply()+quickPlies), 1), s.Nodes()
		if s.Reaches(ctx, p, board.Bitboard{}, goal).Lower < goal && s.Reaches(ctx, p, board.Bitboard{}, 1-goal).Upper > -goal {
			costs[i] = (s.Nodes() - before) >> (p.Ply() - f.Ply - 1) // each ply about halves a proof
		}
		return nil
	})
}
