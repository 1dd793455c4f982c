package solver

import (
	"inarow/board"
	"inarow/internal/engine/bucket"
	"inarow/internal/engine/kernel"
	"inarow/internal/engine/kernel/free"
	"inarow/internal/engine/kernel/narrow"
	"inarow/internal/engine/kernel/wide"
)

// rules is all that the search knows of a game. The kernel is chosen once, here.
type rules struct {
	game      *board.Game
	locator   *kernel.Locator
	kernel    kernel.Kernel
	breaks    bool // whether the game of maker and breaker can prove draws
	nearPlies int  // a question that ends within so many is searched without the table
}

func newRules(g *board.Game, table bucket.Bounds) *rules {
	r := &rules{game: g, locator: kernel.NewLocator(g, table), nearPlies: 6}
	switch {
	case !g.Gravity():
		r.kernel, r.breaks, r.nearPlies = free.New(g, r.locator), true, 0
	case r.locator.Wide:
		r.kernel = wide.New(g, r.locator)
	default:
		r.kernel = narrow.New(g, r.locator)
	}
	return r
}

// foldPly is the last ply at which images meet often enough to be worth folding together.
func (r *rules) foldPly() int { return r.game.Size() / 3 }
