package train

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"inarow/board"
	"inarow/internal/engine/deadline"
	"inarow/search/solver"
	"inarow/tt"
)

// A survey watches the solver at work on random positions. It keeps as many observations of each
// ply as it has room for, since early ones are rare and matter most.
type survey struct {
	game   *board.Game
	random *rand.Rand
	room   int
	kept   [board.MaxSquares][]solver.Observation
	seen   [board.MaxSquares]int
}

func (s *survey) observe(o solver.Observation) {
	ply := o.Stones[0].Or(o.Stones[1]).Count()
	if s.seen[ply]++; len(s.kept[ply]) < s.room {
		s.kept[ply] = append(s.kept[ply], o)
	} else if i := s.random.IntN(s.seen[ply]); i < s.room {
		s.kept[ply][i] = o
	}
}

// run spends about so many nodes, half on outcomes and half on exact scores, and returns their number.
func (s *survey) run(ctx context.Context, guide *solver.Guide, nodes uint64) uint64 {
	const tableBytes = 16 << 20
	prover := &solver.Solver{Table: tt.NewHeapBounds(tableBytes), Guide: guide}
	prover.Table.Grow()
	for weakNodes := uint64(0); prover.Nodes() < nodes && ctx.Err() == nil; {
		// Most solves are cut short, which leaves nodes for many positions. A few are long, for the early plies.
		start, most := prover.Nodes(), uint64(float64(nodes)/8*math.Pow(0.003, math.Sqrt(s.random.Float64())))
		// They end at an observation, so that a subtree which the guide took for a small one is seen whole.
		limited, stop := context.WithCancel(ctx)
		prover.Observe = func(o solver.Observation) {
			if s.observe(o); prover.Nodes()-start > most {
				stop()
			}
		}
		weak := 2*weakNodes < start
		// On a large board, the next observation may be hours away.
		prover.Solve(deadline.AfterNodes(limited, prover.Nodes, nodes/4), s.position(), solver.Task{Weak: weak})
		if stop(); weak {
			weakNodes += prover.Nodes() - start
		}
		if prover.Nodes() == start { // on a tiny board, nothing may need a search
			nodes--
		}
	}
	return prover.Nodes()
}

// position plays random moves that do not lose at once, for up to a third of the game.
func (s *survey) position() board.Position {
	p := s.game.Start()
	for plies := s.random.IntN(s.game.Size()/3 + 1); plies > 0 && !p.SafeMoves().IsEmpty(); plies-- {
		next := p.Play(slices.Collect(p.SafeMoves().Squares())[s.random.IntN(p.SafeMoves().Count())])
		if next.Over() {
			break
		}
		p = next
	}
	return p
}
