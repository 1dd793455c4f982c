package narrow

import (
	"math/rand/v2"
	"slices"
	"testing"

	"inarow/board"
	"inarow/internal/engine/bucket"
	"inarow/internal/engine/kernel"
)

// games lists the games of four in a row that this kernel is for.
func games() (fitting []*board.Game) {
	isWide := count(fromBoard(board.Bitboard{Hi: 1})) == 1
	for width := 3; width <= 16; width++ {
		for height := 3; height <= 16; height++ {
			if g, err := board.NewGame(width, height, 4, true); err == nil && (g.Cells().Shl(1).Hi != 0) == isWide {
				fitting = append(fitting, g)
			}
		}
	}
	return fitting
}

func TestFastestKernelAgreesWithPortable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, g := range games() {
		locator := kernel.NewLocator(g, make(bucket.Bounds, 1000))
		plain, fast := &portable{newGeometry(g), locator}, New(g, locator)
		if _, same := fast.(*portable); same {
			t.Skip("only the portable kernel runs here")
		}
		for range 100 {
			parent, lane := new(kernel.Block), 0
			parent.SetNode(lane, kernel.Node{Moves: g.Bottom(), Left: g.Size(), Goal: random.IntN(7) - 3})
			// Walk down through open children, as the solver does.
			for {
				node := parent.Node(lane)
				want, got := kernel.NewBrood(g.Width()), kernel.NewBrood(g.Width())
				wantOpen, wantBest := plain.Expand(parent, lane, &want)
				gotOpen, gotBest := fast.Expand(parent, lane, &got)
				if wantBest >= node.Goal && gotBest == wantBest {
					break
				}
				if gotBest != wantBest || !slices.Equal(got.Children[:gotOpen], want.Children[:wantOpen]) {
					t.Fatalf("%v %+v: best %d and %v, want %d and %v", g, node, gotBest, got.Children, wantBest, want.Children)
				}
				if gotOpen == 0 {
					break
				}
				child := &got.Children[random.IntN(gotOpen)]
				parent, lane = got.Node(child)
				if twin, _ := want.Node(child); parent.Node(lane) != twin.Node(lane) {
					t.Fatalf("%v %+v: child %+v, want %+v", g, node, parent.Node(lane), twin.Node(lane))
				}
			}
		}
	}
}

func TestMirrorMatchesTheBoard(t *testing.T) {
	for _, g := range games() {
		geometry := newGeometry(g)
		for s := range g.Cells().Squares() {
			if got := geometry.mirror(s.Bit()); got != g.Image(s, 1).Bit() {
				t.Fatalf("%v: square %d mirrors to %d", g, s, got.First())
			}
		}
	}
}
