package search

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"inarow/board"
)

// rank returns the moves best first, and changes nothing. The first is the choice: of those that
// are not outdone, it has the best estimate. Ties stay in the order given.
//
// Wins come first, the surest score foremost, and losses last. A move's estimate lies on its
// proved side of the draw, so this order never puts a move before one that is proved better.
func (r *root) rank(order []*rootMove) []*rootMove {
	ranked := slices.Clone(order)
	slices.SortStableFunc(ranked, func(a, b *rootMove) int {
		return cmp.Or(b.score().worth()-a.score().worth(), b.proved.Lower-a.proved.Lower)
	})
	promote(ranked, max(slices.IndexFunc(ranked, func(m *rootMove) bool { return !r.outdone(m) }), 0))
	return ranked
}

// outdone reports whether a move is proved worse than another, or at best as good, or may lose
// where another is safe. A proved win is not given up for a faster one that has yet to be found.
func (r *root) outdone(m *rootMove) bool {
	best := bestOf(r.moves).Lower
	risky := m.proved.Lower < 0 && best >= 0 && r.floor <= 0 // with a win to be had, a draw is no refuge
	return risky || m.proved.Lower < best && m.proved.Upper <= best || m.proved.Lower <= 0 && m.proved.Upper < r.floor
}

// promote brings moves[i] to the front.
func promote(moves []*rootMove, i int) {
	m := moves[i]
	copy(moves[1:], moves[:i])
	moves[0] = m
}

// The policies below pick a move other than the first in rank. They write nothing to the root.

// varied picks any of the moves that are as good as best: proved so, or estimated nearly so.
// It goes through them in the order of the board, since the search's order depends on timing.
func (r *root) varied(best *rootMove, random *rand.Rand) *rootMove {
	const margin = 10
	asGood := func(m, best Score) bool {
		if best.Lower >= 0 || best.Decided() {
			return m.Lower == best.Lower && m.Proved() == best.Proved()
		}
		return !m.Decided() && m.Estimate >= best.Estimate-margin
	}
	chosen, equal := best, 0
	for _, m := range r.moves {
		if asGood(m.score(), best.score()) && !r.outdone(m) {
			if equal++; random.IntN(equal) == 0 {
				chosen = m
			}
		}
	}
	return chosen
}

// misjudged picks the move that looks best when each estimate is off by less than spread.
// A player that is blind does not see that a move loses at once.
func (r *root) misjudged(ranked []*rootMove, spread int, blind bool, random *rand.Rand) *rootMove {
	var errors [board.MaxSquares]int
	for move := range r.p.Moves().Squares() {
		errors[move] = random.IntN(spread)
	}
	seen := func(m *rootMove) int {
		switch s := m.score(); {
		case blind && s.Upper < 0:
			return m.estimate + errors[m.move]
		case s.Proved() != 0:
			return 2 * s.worth()
		default:
			return s.worth() + errors[m.move]
		}
	}
	return slices.MaxFunc(ranked, func(a, b *rootMove) int { return seen(a) - seen(b) })
}
