// Package book builds, extends, merges and verifies books.
package book

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"inarow/board"
	"inarow/internal/engine/bookfile"
	"inarow/internal/fileio"
	"inarow/search/solver"
	"inarow/tt"
)

const (
	// maxPositions bounds the walk over a book's positions, at some 100 bytes each.
	maxPositions = 50_000_000
	// shardRun positions in a row go to one shard, because neighbours share most of their proofs.
	shardRun = 256
)

// A Workshop is what solving many positions takes.
type Workshop struct {
	Table   *tt.Bounds
	Threads int
	// Progress is told how many positions are solved, from any goroutine.
	Progress func(done, total int)
}

// Build writes the book of a scope to path. Until then it keeps its work in a journal
// beside path, from which a later call goes on.
func (w Workshop) Build(ctx context.Context, scope bookfile.Scope, path string) error {
	layers, err := walk(ctx, scope.Game, scope.Ply)
	if err != nil {
		return err
	}
	return w.solveInto(ctx, scope, share(layers[scope.Ply], scope), path, func(scores bookfile.Scores) {
		if scope.Shards == 1 {
			backUp(scope.Game, layers, scores)
		}
	})
}

func share(leaves []uint64, scope bookfile.Scope) (own []uint64) {
	for i, number := range leaves {
		if i/shardRun%scope.Shards == scope.Shard-1 {
			own = append(own, number)
		}
	}
	return own
}

// solveInto solves positions through a journal, lets complete add to their scores, and writes the book.
func (w Workshop) solveInto(ctx context.Context, scope bookfile.Scope, numbers []uint64, path string, complete func(bookfile.Scores)) error {
	journalPath := path + ".journal"
	j, err := openJournal(journalPath, scope)
	if err != nil {
		return err
	}
	unsolved := slices.DeleteFunc(slices.Clone(numbers), func(number uint64) bool {
		_, done := j.scores[number]
		return done
	})
	err = w.solve(ctx, scope.Game, unsolved, len(numbers), j.add)
	if err = errors.Join(err, j.file.Close()); err != nil {
		return err
	}
	scores := bookfile.Scores{}
	for _, number := range numbers {
		scores[number] = j.scores[number]
	}
	complete(scores)
	if err := fileio.WriteBytes(path, bookfile.Encode(scope, scores)); err != nil {
		return err
	}
	return os.Remove(journalPath)
}

// solve passes found the exact score of each position, from any goroutine.
func (w Workshop) solve(ctx context.Context, g *board.Game, numbers []uint64, total int, found func(uint64, int8) error) error {
	return w.each(ctx, g, numbers, total, func(ctx context.Context, s *solver.Solver, i int, p board.Position) error {
		if proof := s.Solve(ctx, p, solver.Task{}); proof.Exact() {
			return found(numbers[i], int8(proof.Lower))
		}
		return nil
	})
}

// each spreads positions, the last of so many in total, over the threads.
func (w Workshop) each(ctx context.Context, g *board.Game, numbers []uint64, total int,
	visit func(ctx context.Context, s *solver.Solver, i int, p board.Position) error) error {
	numbering := bookfile.NewNumbering(g)
	var taken, done atomic.Int64
	w.Progress(total-len(numbers), total)
	group, ctx := errgroup.WithContext(ctx)
	for range w.Threads {
		group.Go(func() error {
			s := &solver.Solver{Table: w.Table}
			for i := int(taken.Add(1)) - 1; i < len(numbers); i = int(taken.Add(1)) - 1 {
				p, err := numbering.Position(numbers[i])
				if err == nil {
					err = cmp.Or(visit(ctx, s, i, p), ctx.Err())
				}
				if err != nil {
					return err
				}
				w.Progress(total-len(numbers)+int(done.Add(1)), total)
			}
			return nil
		})
	}
	return group.Wait()
}

// walk lists the unfinished positions of each ply, one for each set of images.
// A position's children lie together, and so, nearly, do its later descendants.
func walk(ctx context.Context, g *board.Game, lastPly int) ([][]uint64, error) {
	numbering := bookfile.NewNumbering(g)
	if limit := min(numbering.MaxPly(), g.Size()-1); lastPly < 0 || lastPly > limit {
		return nil, fmt.Errorf("a book of %v reaches from ply 0 to ply %d", g, limit)
	}
	layers, total := [][]uint64{{numbering.Number(g.Start())}}, 0
	for ply := range lastPly {
		var next []uint64
		seen := map[uint64]bool{}
		for _, number := range layers[ply] {
			p, _ := numbering.Position(number) // it was reached by play
			for move := range p.Moves().Squares() {
				if child := p.Play(move); !child.Over() {
					if n := numbering.Number(child); !seen[n] {
						seen[n], next = true, append(next, n)
					}
				}
			}
			if total+len(next) > maxPositions {
				return nil, fmt.Errorf("%v has more than %d positions up to ply %d", g, maxPositions, ply+1)
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
		layers, total = append(layers, next), total+len(next)
	}
	return layers, nil
}

// backUp adds the earlier layers to the scores of the last, by minimax.
func backUp(g *board.Game, layers [][]uint64, scores bookfile.Scores) {
	numbering := bookfile.NewNumbering(g)
	for _, layer := range slices.Backward(layers[:len(layers)-1]) {
		for _, number := range layer {
			p, _ := numbering.Position(number) // it was reached by play
			best, _ := bestChild(p, numbering, scores)
			scores[number] = int8(best)
		}
	}
}

// bestChild returns the best score of p's moves that scores has, and whether it has them all.
func bestChild(p board.Position, numbering bookfile.Numbering, scores bookfile.Scores) (best int, complete bool) {
	best, complete = -board.MaxSquares, true
	for move := range p.Moves().Squares() {
		child := p.Play(move)
		if child.Over() {
			best = max(best, -child.FinalScore())
		} else if score, ok := scores[numbering.Number(child)]; ok {
			best = max(best, -int(score))
		} else {
			complete = false
		}
	}
	return best, complete
}
