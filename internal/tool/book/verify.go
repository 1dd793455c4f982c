package book

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"inarow/board"
	"inarow/board/notation"
	"inarow/internal/engine/bookfile"
)

// A Census counts the distinct positions of one ply by their outcome for the first player.
// Images count separately, and finished games are among the won, drawn and lost.
type Census struct{ Won, Drawn, Lost, Finished int }

// Verify checks that a book has every position that it promises, and that each entry agrees
// with those of its children. It returns a census of each complete ply.
func Verify(f *bookfile.File) ([]Census, error) {
	scores := bookfile.Scores(maps.Collect(f.All()))
	if len(scores) != f.Entries {
		return nil, fmt.Errorf("the book is damaged: it has %d entries of %d", len(scores), f.Entries)
	}
	var census []Census
	if f.Shards == 1 {
		census = make([]Census, f.Ply+1)
	}
	finished := map[board.Position]bool{}
	for number, score := range f.All() {
		p, err := f.Position(number)
		if err != nil || p.Over() || p.Canonical() != p {
			return nil, fmt.Errorf("the book is damaged: entry %d is no position of its own", number)
		}
		if p.Ply() < len(census) {
			census[p.Ply()].add(p, int(score))
		}
		if p.Ply() == f.Deepest && p.Ply() >= len(census)-1 {
			continue
		}
		best, complete := bestChild(p, f.Numbering, scores)
		if inner := p.Ply() < len(census)-1; inner && !complete {
			return nil, fmt.Errorf("a child of %s is missing", notation.FEN(p))
		} else if best > int(score) || complete && best != int(score) {
			return nil, fmt.Errorf("%s scores %d, and its best move %d", notation.FEN(p), score, best)
		} else if !inner {
			continue
		}
		for move := range p.Moves().Squares() {
			if child := p.Play(move); child.Over() {
				finished[child.Canonical()] = true
			}
		}
	}
	for p := range finished {
		census[p.Ply()].add(p, p.FinalScore())
	}
	if _, ok := f.Score(f.Game.Start()); !ok && f.Shards == 1 {
		return nil, errors.New("the empty board is missing")
	}
	return census, nil
}

func (c *Census) add(p board.Position, score int) {
	same := 1
	for symmetry := 1; symmetry < p.Game().Symmetries(); symmetry++ {
		if p.Image(symmetry) == p {
			same++
		}
	}
	images := p.Game().Symmetries() / same
	if p.Mover() == board.Second {
		score = -score
	}
	*[...]*int{&c.Lost, &c.Drawn, &c.Won}[1+cmp.Compare(score, 0)] += images
	if p.Over() {
		c.Finished += images
	}
}

// Resolve solves again, with no book, up to so many entries from the book's depth and beyond:
// those that no child vouches for. It returns how many it solved.
func (w Workshop) Resolve(ctx context.Context, f *bookfile.File, sample int, seed uint64) (int, error) {
	scores := maps.Collect(f.All())
	numbers := slices.DeleteFunc(slices.Sorted(maps.Keys(scores)), func(number uint64) bool { return f.PlyOf(number) < f.Ply })
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(numbers), func(i, j int) { numbers[i], numbers[j] = numbers[j], numbers[i] })
	numbers = numbers[:min(sample, len(numbers))]
	return len(numbers), w.solve(ctx, f.Game, numbers, len(numbers), func(number uint64, score int8) error {
		if p, _ := f.Position(number); score != scores[number] {
			return fmt.Errorf("%s scores %d, and the book says %d", notation.FEN(p), score, scores[number])
		}
		return nil
	})
}
