package search

import (
	"cmp"
	"context"
	"slices"
	"time"

	"inarow/board"
)

const (
	aspirationDepth  = 5
	aspirationWindow = 20
)

// deepen searches ever deeper, from where it last left off. It begins no depth past maxDepth,
// nor, unless target is 0, after that much time.
func (j *job) deepen(ctx context.Context, maxDepth int, target time.Duration) {
	maxDepth = min(maxDepth, j.p.Game().Size()-j.p.Ply())
	if j.settled() {
		return
	}
	var maxNodes uint64
	if j.limits.Nodes > 0 {
		maxNodes = j.searchNodes.Load() + min(j.limits.Nodes, 1<<62)
	}
	defer j.startHelpers(ctx, maxDepth, maxNodes)()

	t := j.threads[0]
	t.begin(ctx, j.p, maxNodes)
	lines := j.lines
	if j.options.Variety || j.options.Handicap > 0 {
		lines = len(j.moves)
	}
	for j.depth < maxDepth && t.iterate(j.moves, lines, j.depth+1) {
		j.depth++
		t.count()
		if j.depth == maxDepth || j.settled() || target > 0 && (j.elapsed() > target || j.sawMate()) {
			break // the result says the rest
		}
		j.announce()
	}
	t.count()
}

// sawMate reports whether the search has looked as deep as the win or loss that it has found.
func (j *job) sawMate() bool {
	plies := j.score().Mate(j.p)
	return j.lines == 1 && plies != 0 && j.depth >= max(plies, -plies)
}

// iterate finds the best so many lines at one depth, and reports whether it finished.
// If it did not, the first move is still the best that is known.
func (t *thread) iterate(moves []Line, lines, depth int) bool {
	for i := range lines {
		alpha, beta, margin := -infinity, infinity, aspirationWindow
		if guess := moves[i].Estimate; depth >= aspirationDepth && !moves[i].Decided() {
			alpha, beta = guess-margin, guess+margin
		}
		for {
			value := t.searchRoot(moves[i:], depth, alpha, beta)
			if margin *= 3; margin > 1000 {
				margin = 2 * infinity
			}
			if t.stopped {
				return false
			} else if value <= alpha {
				alpha = max(value-margin, -infinity)
			} else if value >= beta {
				beta = min(value+margin, infinity)
			} else {
				break
			}
		}
	}
	slices.SortStableFunc(moves[:lines], func(a, b Line) int { return b.worth() - a.worth() })
	return true
}

// searchRoot brings the best of moves to the front, and returns its value.
func (t *thread) searchRoot(moves []Line, depth, alpha, beta int) int {
	best := -infinity
	for i := range moves {
		value := alpha + 1
		if r := rootReduction(depth, i); r > 0 && t.selective(depth) {
			value = t.tryRoot(&moves[i], depth-r, alpha, alpha+1)
		}
		if value > alpha && i > 0 {
			value = t.tryRoot(&moves[i], depth, alpha, alpha+1)
		}
		if value > alpha {
			value = t.tryRoot(&moves[i], depth, alpha, beta)
		}
		if t.stopped {
			break
		}
		if best = max(best, value); value > alpha {
			promote(moves, i)
			if alpha = value; alpha >= beta {
				break
			}
		}
	}
	return best
}

// promote brings moves[i] to the front.
func promote(moves []Line, i int) {
	m := moves[i]
	copy(moves[1:], moves[:i])
	moves[0] = m
}

// tryRoot searches a move at the root, and adds what that shows to its line.
func (t *thread) tryRoot(m *Line, depth, alpha, beta int) int {
	ply, move := t.stack.Ply(), m.Moves[0]
	if m.Exact() {
		return t.valueOf(m.Lower)
	}
	value := t.try(move, depth-1, alpha, beta)
	if t.stopped {
		return 0
	}
	complete := depth >= t.game.Size()-ply
	before := m.Score
	if value > alpha && (complete || value >= minMate) {
		m.narrow(t.scoreOf(value), m.Upper)
	}
	if value < beta && (complete || value <= -minMate) {
		m.narrow(m.Lower, t.scoreOf(value))
	}
	if m.Proved() != before.Proved() {
		m.Moves = m.Moves[:1:1]
	}

	// What is proved outranks what the search guesses.
	bounded := value
	if m.Lower >= 0 {
		bounded = max(bounded, t.valueOf(m.Lower))
	}
	if m.Upper <= 0 {
		bounded = min(bounded, t.valueOf(m.Upper))
	}
	if alpha < value && value < beta && value == bounded {
		m.Moves = append([]board.Square{move}, t.frames[ply+1].line...)
	}
	if beta-alpha > 1 || bounded < m.Estimate {
		m.Estimate = asEstimate(bounded)
	}
	return bounded
}

// scoreOf turns a draw's or a mate's value into an exact score.
func (t *thread) scoreOf(value int) int {
	switch {
	case value > 0:
		return t.game.WinScore(mateValue - value)
	case value < 0:
		return -t.game.WinScore(mateValue + value)
	}
	return 0
}

// valueOf turns an exact score for the mover on t.stack into a value.
func (t *thread) valueOf(score int) int {
	if score == 0 {
		return 0
	}
	ply, plies := t.stack.Ply(), t.root.PliesLeft(score)
	return cmp.Compare(score, 0) * (mateValue - ply - plies)
}
