package board_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"inarow/board"
	"inarow/internal/boardtest"
)

// makesLine is the rule in coordinates, with no bit tricks.
func makesLine(g *board.Game, stones board.Bitboard, s board.Square) bool {
	for _, d := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		run := 1
		for _, sign := range []int{1, -1} {
			for c, r := g.Column(s)+sign*d[0], g.Row(s)+sign*d[1]; c >= 0 && c < g.Width() && r >= 0 && r < g.Height() && stones.Has(g.Square(c, r)); c, r = c+sign*d[0], r+sign*d[1] {
				run++
			}
		}
		if run >= g.K() {
			return true
		}
	}
	return false
}

func TestRulesMatchCoordinates(t *testing.T) {
	random := boardtest.Rand()
	for range 300 {
		g := boardtest.AnyGame(random)
		for p := g.Start(); !p.Over(); {
			for s := range g.Cells().Squares() {
				empty := !p.Filled().Has(s)
				if want := empty && (!g.Gravity() || g.Row(s) == 0 || p.Filled().Has(s-1)); p.Moves().Has(s) != want {
					t.Fatalf("%v: square %d legal: want %t", g, s, want)
				}
				if want := empty && makesLine(g, p.Stones(p.Mover()), s); p.Threats(p.Mover()).Has(s) != want {
					t.Fatalf("%v: square %d a threat: want %t", g, s, want)
				}
			}
			move := boardtest.Pick(p.Moves(), random)
			next := p.Play(move)
			if next.Lost() != makesLine(g, p.Stones(p.Mover()), move) {
				t.Fatalf("%v: square %d wins: got %t", g, move, next.Lost())
			}
			if exposed := !next.Moves().And(next.Threats(next.Mover())).IsEmpty(); !next.Lost() && p.SafeMoves().Has(move) == exposed {
				t.Fatalf("%v: square %d safe: want %t", g, move, !exposed)
			}
			p = next
			// Equality covers the incremental key.
			if again, err := g.Setup(p.Stones(board.First), p.Stones(board.Second)); err != nil || again != p {
				t.Fatalf("%v: Setup gives another position: %v", g, err)
			}
		}
	}
}

func TestImagesShareACanonicalPosition(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		g, err := board.NewGame(rapid.IntRange(3, 10).Draw(t, "width"), rapid.IntRange(3, 10).Draw(t, "height"), 4, rapid.Bool().Draw(t, "gravity"))
		if err != nil {
			t.Fatal(err)
		}
		symmetry := rapid.IntRange(0, g.Symmetries()-1).Draw(t, "symmetry")
		for p, image := g.Start(), g.Start(); !p.Over(); {
			move := rapid.SampledFrom(slices.Collect(p.Moves().Squares())).Draw(t, "move")
			p, image = p.Play(move), image.Play(g.Image(move, symmetry))
			if p.Image(symmetry) != image || p.Canonical() != image.Canonical() {
				t.Fatalf("the image differs at ply %d", p.Ply())
			}
		}
	})
}

func TestWinOnTheLastCell(t *testing.T) {
	p := boardtest.Position("tictactoe", "a1 b1 c1 a2 b2 a3 c2 b3 c3")
	if !p.Lost() || p.FinalScore() != -1 {
		t.Errorf("lost %t with score %d, want a loss of -1", p.Lost(), p.FinalScore())
	}
}

func TestPliesLeftUndoesWinScore(t *testing.T) {
	for _, g := range []*board.Game{board.ConnectFour(), board.TicTacToe()} {
		for _, p := range []board.Position{g.Start(), g.Start().Play(0)} {
			for plies := 1; p.Ply()+plies <= g.Size(); plies++ {
				if score := g.WinScore(p.Ply()+plies) * (2*(plies%2) - 1); p.PliesLeft(score) != plies {
					t.Errorf("%v ply %d: score %d leaves %d plies, want %d", g, p.Ply(), score, p.PliesLeft(score), plies)
				}
			}
		}
	}
}

func TestKeysAreTheSameEverywhere(t *testing.T) {
	if key := boardtest.Position("cfour", "4453").Key(); key != 0xF766A7E2982B53D1 {
		t.Errorf("key %X", key)
	}
}

func TestParseGame(t *testing.T) {
	for name, want := range map[string]string{
		"Connect4": "cfour", "connect-7x6-4": "cfour", "MNK-3X3-3": "tictactoe", "connect-16x7-6": "connect-16x7-6",
		"connect-16x8-4": "too large", "mnk-2x9-3": "width and height", "mnk-9x9-7": "K runs", "chess": "unknown game",
		"connect-7x6-4x": "unknown game", "gomoku-9x9-5": "unknown game", "": "unknown game",
	} {
		if g, err := board.ParseGame(name); err == nil && g.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, %v; want %s", name, g, err, want)
		}
	}
}
