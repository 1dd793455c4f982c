package search

import (
	"time"

	"inarow/board"
)

// A budget is the time for one move. The zero budget has no limit.
type budget struct {
	target time.Duration // no new step begins after this
	limit  time.Duration // the search is cut off here
}

func (b budget) limited() bool { return b.limit > 0 }

func newBudget(p board.Position, limits Limits, overhead time.Duration) (b budget) {
	if limits.MoveTime != 0 {
		b.limit = max(limits.MoveTime-min(overhead, limits.MoveTime/5), 1)
		b.target = b.limit
	}
	if c := limits.Clock; c != nil {
		moves := movesThatMatter(p)
		if c.MovesToGo > 0 {
			moves = min(moves, c.MovesToGo)
		}
		// A few delays are kept in reserve, since a busy machine brings more than one.
		const reserveDelays = 5
		usable, increment := c.Left-overhead, min(max(c.Increment, 0), c.Left)
		share := max((c.Left-reserveDelays*overhead)/time.Duration(moves)+increment*3/4, increment/4, usable/100)
		// The limit looks only at the time in hand: the increment comes after the move.
		limit := max(min(2*share, usable/3), 1)
		if !b.limited() || limit < b.limit {
			b = budget{target: min(share*2/3, limit), limit: limit}
		}
	}
	return b
}

// movesThatMatter guesses how many more moves will need thought.
// The last ones need none, since the solver sees to the end at once.
func movesThatMatter(p board.Position) int {
	const solvedAtOnce, fewest, most = 20, 4, 16
	return min(max((p.Game().Size()-p.Ply()-solvedAtOnce)/2, fewest), most)
}
