package board

import (
	"errors"
	"fmt"
)

// Setup returns the position with the given stones, for boards that come with no history.
// It refuses, with the cause, stones off the board or afloat, impossible counts,
// and a board on which play went on after a win.
func (g *Game) Setup(first, second Bitboard) (Position, error) {
	filled := first.Or(second)
	if !filled.AndNot(g.cells).IsEmpty() || !first.And(second).IsEmpty() {
		return Position{}, errors.New("stones lie off the board or on each other")
	}
	if floating := filled.AndNot(filled.Shl(1)).AndNot(g.bottom); g.gravity && !floating.IsEmpty() {
		s := floating.First()
		return Position{}, fmt.Errorf("floating stone on %c%d", 'a'+g.Column(s), g.Row(s)+1)
	}
	if lead := first.Count() - second.Count(); lead != 0 && lead != 1 {
		return Position{}, fmt.Errorf("impossible stone counts: %d for the first player and %d for the second",
			first.Count(), second.Count())
	}
	p := g.Start()
	p.ply = uint8(filled.Count())
	for side, stones := range [...]Bitboard{first, second} {
		p.stones[side] = stones
		for s := range stones.Squares() {
			p.key ^= g.Zobrist(Side(side), s)
		}
	}
	last := p.Mover().Other()
	p.won = !g.InLines(p.stones[last]).IsEmpty()
	switch moverHasLine := !g.InLines(p.stones[p.Mover()]).IsEmpty(); {
	case moverHasLine && p.won:
		return Position{}, errors.New("two winners: both players have a line")
	case moverHasLine:
		return Position{}, fmt.Errorf("the %v player moved after the %v had won", last, p.Mover())
	case p.won && !p.hasLastMove():
		return Position{}, fmt.Errorf("play went on after the %v player had won", last)
	case p.ply > 0 && !p.hasLastMove():
		return Position{}, fmt.Errorf("the %v player moved last, but has no stone on top of a column", last)
	}
	return p, nil
}

// hasLastMove reports whether some stone can be taken back to leave a game that is not over.
func (p Position) hasLastMove() bool {
	stones := p.stones[p.Mover().Other()]
	candidates := stones
	if p.game.gravity {
		candidates = stones.AndNot(p.Filled().Shr(1))
	}
	for s := range candidates.Squares() {
		if !p.won || p.game.InLines(stones.AndNot(s.Bit())).IsEmpty() {
			return true
		}
	}
	return false
}
