package narrow

import "inarow/board"

// geometry is a game's shape as masks and shifts.
type geometry struct {
	k                      int
	falling, level, rising uint // the steps along a line; the fourth, upward, is 1
	cells, bottom, guards  word
	topParity              word // the top row, and every second row below it
	swaps                  []swap
}

// A swap exchanges two groups of columns. A few in turn mirror the board.
type swap struct {
	left     word
	distance uint
}

func newGeometry(game *board.Game) geometry {
	height := uint(game.Height())
	g := geometry{
		k:       game.K(),
		falling: height, level: height + 1, rising: height + 2,
		cells:  fromBoard(game.Cells()),
		bottom: fromBoard(game.Bottom()),
	}
	g.guards = g.bottom << height
	for depth := uint(1); depth <= height; depth += 2 {
		g.topParity |= g.guards >> depth
	}
	for starts, size := []int{0}, game.Width(); size > 1; size /= 2 {
		gap := (size + 1) / 2
		s := swap{distance: uint(gap) * g.level}
		for _, start := range starts {
			s.left |= bit(int(game.Square(start+size/2, 0))) - bit(int(game.Square(start, 0)))
			starts = append(starts, start+gap)
		}
		g.swaps = append(g.swaps, s)
	}
	return g
}

func (g *geometry) mirror(b board.Bitboard) board.Bitboard {
	set := fromBoard(b)
	for _, s := range g.swaps {
		// In two halves, because a two-word shift stops at 63.
		near, far := s.distance/2, (s.distance+1)/2
		differ := (set ^ set>>near>>far) & s.left
		set ^= differ | differ<<near<<far
	}
	return toBoard(set)
}
