// Package positions makes distinct, unfinished positions for data sets and tests.
package positions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"inarow/board"
	"inarow/internal/selfplay"
	"inarow/search"
)

// A Source is where positions come from.
type Source string

// The sources.
const (
	Random Source = "random" // play at random, to a ply drawn evenly
	Engine Source = "engine" // the positions of the engine's games
	All    Source = "all"    // all there are, in the order of their moves
)

// An Order says which positions are wanted. The same order gives the same positions.
type Order struct {
	Game              *board.Game
	Count             int // with 0, as many as there are
	FirstPly, LastPly int
	Seed              uint64
	From              Source
	Level             int
	Symmetric         bool // one for each set of images
	Decisive          bool // only those in which some move gives up the win or the draw
}

// MaxCount bounds the positions of an order, and those on the way to them.
const MaxCount = 100_000_000

// A sieve passes on the positions that are new and wanted.
type sieve struct {
	Order
	ctx     context.Context
	crew    *selfplay.Crew
	emit    func(moves []board.Square) error
	seen    keySet
	unsure  []candidate // until they are solved, together
	written int
}

type candidate struct {
	position board.Position
	moves    []board.Square
	decisive bool
}

var errEnough = errors.New("enough")

// Make passes emit the moves to each position. It fails if it finds fewer than were ordered.
func (o Order) Make(ctx context.Context, crew *selfplay.Crew, emit func(moves []board.Square) error) (err error) {
	s := &sieve{Order: o, ctx: ctx, crew: crew, emit: emit}
	s.LastPly = min(o.LastPly, o.Game.Size()-1)
	switch o.From {
	case Engine:
		err = s.fromEngine()
	case Random:
		if err = s.fromRandomPlay(); err != nil {
			break
		}
		fallthrough // to those that random play seldom meets
	case All:
		err = s.fromAll(o.Game.Start(), nil, new(keySet))
	}
	if err == nil {
		err = s.solveUnsure()
	}
	switch {
	case err == errEnough || err == nil && o.Count == 0:
		return nil
	case err != nil:
		return err
	case o.From == Engine:
		return fmt.Errorf("the engine's games gave only %d such positions, not %d", s.written, o.Count)
	}
	return fmt.Errorf("only %d such positions exist, not %d", s.written, o.Count)
}

func (s *sieve) key(p board.Position) uint64 {
	if s.Symmetric {
		p = p.Canonical()
	}
	return p.Key()
}

// offer reports whether a position is new.
func (s *sieve) offer(p board.Position, moves []board.Square) (isNew bool, err error) {
	const solvedTogether = 256
	switch {
	case p.Over() || p.Ply() < s.FirstPly || !s.seen.add(s.key(p)):
		return false, nil
	case s.seen.count > MaxCount:
		return true, fmt.Errorf("it stopped after looking at %d positions", MaxCount)
	case !s.Decisive:
		return true, s.write(moves)
	}
	if s.unsure = append(s.unsure, candidate{position: p, moves: slices.Clone(moves)}); len(s.unsure) == solvedTogether || s.written+len(s.unsure) == s.Count {
		err = s.solveUnsure()
	}
	return true, err
}

func (s *sieve) write(moves []board.Square) error {
	err := s.emit(moves)
	if s.written++; s.written == s.Count {
		return cmp.Or(err, errEnough)
	}
	return err
}

func (s *sieve) solveUnsure() error {
	err := selfplay.Each(s.ctx, s.crew.Solvers, len(s.unsure), func(ctx context.Context, e *search.Engine, i int) error {
		p := s.unsure[i].position
		report, err := e.Solve(ctx, p, search.Task{Weak: true, Detail: search.BestMoves})
		s.unsure[i].decisive = len(report.Lines) < p.Moves().Count()
		return err
	})
	for _, c := range s.unsure {
		if err == nil && c.decisive {
			err = s.write(c.moves)
		}
	}
	s.unsure = s.unsure[:0]
	return err
}
