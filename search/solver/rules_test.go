package solver

import (
	"os"
	"strings"
	"testing"

	"inarow/board"
	"inarow/board/notation"
	"inarow/internal/boardtest"
	"inarow/internal/engine/kernel"
	"inarow/internal/engine/reference"
)

// An audit checks a kernel's every shortcut against minimax: each static bound must be true,
// and nodes that share a key must share a score.
type audit struct {
	*testing.T
	solver *Solver
	oracle func(board.Position) int
	byKey  map[uint64]int
	brood  kernel.Brood
}

func newAudit(t *testing.T, g *board.Game) *audit {
	return &audit{t, newSolver(t, 1), reference.Oracle(g), map[uint64]int{}, kernel.NewBrood(g.Size())}
}

func (a *audit) check(p board.Position) {
	root, proof := a.solver.begin(p, board.Bitboard{})
	rules, score := a.solver.rules, a.oracle(p)
	if score < proof.Lower || score > proof.Upper {
		a.Fatalf("%s scores %d, outside %+v", notation.FEN(p), score, proof)
	}
	if proof.Exact() {
		return
	}
	for move := range root.Moves.Squares() {
		want := -a.oracle(p.Play(move))
		// The two goals next to the score are those that a false bound would get wrong first.
		for root.Goal = want; root.Goal <= want+1; root.Goal++ {
			var parent kernel.Block
			root.Moves = move.Bit()
			parent.SetNode(0, root)
			open, bound := rules.kernel.Expand(&parent, 0, &a.brood)
			if open == 0 && (bound >= root.Goal && want < bound || bound < root.Goal && want > bound) {
				a.Fatalf("%s, square %d, goal %d: bound %d, score %d", notation.FEN(p), move, root.Goal, bound, want)
			} else if open == 0 {
				continue
			}
			child := &a.brood.Children[0]
			if bound := rules.kernel.Cover(&a.brood.Blocks[0], 0); bound < seenFrom(&kernel.Child{Left: uint8(root.Left)}, child, want) {
				a.Fatalf("%s, square %d, goal %d: a cover gives %d, score %d", notation.FEN(p), move, root.Goal, bound, want)
			}
			rules.kernel.Fold(&a.brood.Blocks[0], 0)
			tag, own := rules.locator.Slot(&a.brood.Blocks[0], 0).Tag, seenFrom(&kernel.Child{Left: uint8(root.Left)}, child, want)
			if other, met := a.byKey[tag]; met && other != own {
				a.Fatalf("%s, square %d: scores %d and %d share a key", notation.FEN(p), move, own, other)
			}
			a.byKey[tag] = own
		}
	}
}

// INAROW_EXHAUST may list more games, such as connect-5x4-4.
func TestShortcutsOnEveryPositionOfSmallBoards(t *testing.T) {
	games := "tictactoe mnk-4x3-3 connect-4x3-3 connect-5x3-3 connect-3x5-3 connect-4x4-3 connect-4x4-4 connect-5x3-4 "
	if !testing.Short() {
		games += "connect-4x5-4 "
	}
	for name := range strings.FieldsSeq(games + os.Getenv("INAROW_EXHAUST")) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := boardtest.Game(name)
			a := newAudit(t, g)
			for _, p := range boardtest.All(g) {
				a.check(p)
			}
		})
	}
}

func TestShortcutsLateOnLargeBoards(t *testing.T) {
	random := boardtest.Rand()
	for name := range strings.FieldsSeq("cfour connect-6x7-4 connect-9x5-4 connect-8x7-4 connect-8x8-4 connect-9x7-4 connect-9x6-5 connect-11x7-6 mnk-5x5-4") {
		g := boardtest.Game(name)
		for range 25 {
			left := 13
			if !g.Gravity() {
				left = 8
			}
			p, lasted := boardtest.Late(g, left, random)
			if !lasted {
				continue
			}
			a := newAudit(t, g)
			for range 30 {
				for q := p; !q.Over(); q = q.Play(boardtest.Pick(q.Moves(), random)) {
					a.check(q)
				}
			}
		}
	}
}
