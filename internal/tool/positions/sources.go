package positions

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"inarow/board"
	"inarow/internal/selfplay"
	"inarow/search"
)

// fromRandomPlay gives up a ply once many games in a row have found nothing new there.
func (s *sieve) fromRandomPlay() error {
	const maxMisses = 100
	random := rand.New(rand.NewPCG(s.Seed, 0))
	var plies []int
	for ply := s.FirstPly; ply <= s.LastPly; ply++ {
		plies = append(plies, ply)
	}
	var misses [board.MaxSquares]int
	moves := make([]board.Square, 0, s.Game.Size())
	for len(plies) > 0 && s.ctx.Err() == nil {
		i := random.IntN(len(plies))
		p, ply := s.Game.Start(), plies[i]
		for moves = moves[:0]; p.Ply() < ply; {
			move, next := quietMove(p, random)
			if move == board.NoSquare {
				break
			}
			p, moves = next, append(moves, move)
		}
		if misses[ply]++; p.Ply() == ply {
			if isNew, err := s.offer(p, moves); err != nil {
				return err
			} else if isNew {
				misses[ply] = 0
			}
		}
		if misses[ply] == maxMisses {
			plies = slices.Delete(plies, i, i+1)
		}
	}
	return s.ctx.Err()
}

// quietMove plays any move that does not end the game, or returns NoSquare.
func quietMove(p board.Position, random *rand.Rand) (board.Square, board.Position) {
	for moves := p.Moves(); !moves.IsEmpty(); {
		rest := moves
		for range random.IntN(moves.Count()) {
			rest = rest.AndNot(rest.First().Bit())
		}
		move := rest.First()
		if next := p.Play(move); !next.Over() {
			return move, next
		}
		moves = moves.AndNot(move.Bit())
	}
	return board.NoSquare, p
}

// fromAll offers p and all that follows it, unless it has been there.
func (s *sieve) fromAll(p board.Position, moves []board.Square, visited *keySet) error {
	if p.Over() || p.Ply() > s.LastPly || s.FirstPly > s.LastPly || p.Ply() < s.LastPly && !visited.add(s.key(p)) {
		return nil
	} else if visited.count > MaxCount {
		return fmt.Errorf("it stopped after passing through %d positions", MaxCount)
	}
	if _, err := s.offer(p, moves); err != nil || p.Ply() == s.LastPly {
		return err
	}
	for move := range p.Moves().Squares() {
		if err := s.fromAll(p.Play(move), append(moves, move), visited); err != nil {
			return err
		}
	}
	return s.ctx.Err()
}

// fromEngine opens its games with more random moves whenever a round of them finds little that is new.
func (s *sieve) fromEngine() error {
	const round, maxBarrenRounds = 32, 30
	match := selfplay.Match{Game: s.Game, Levels: [2]int{s.Level, s.Level}, RandomPlies: 2, LastPly: s.LastPly}
	for first, barren := 0, 0; barren < maxBarrenRounds; first += round {
		var games [round][]board.Square
		err := selfplay.Each(s.ctx, s.crew.Players, round, func(ctx context.Context, e *search.Engine, i int) (err error) {
			games[i], err = match.Play(ctx, e, rand.New(rand.NewPCG(s.Seed, uint64(first+i))))
			return err
		})
		before := s.seen.count
		for _, moves := range games {
			for p := s.Game.Start(); err == nil; p = p.Play(moves[p.Ply()]) {
				if _, err = s.offer(p, moves[:p.Ply()]); p.Ply() == len(moves) {
					break
				}
			}
		}
		if err != nil {
			return err
		}
		if barren++; s.seen.count > before {
			barren = 0
		}
		if s.seen.count-before < round/8 && match.RandomPlies < s.LastPly/2 {
			match.RandomPlies++
		}
	}
	return nil
}
