package search

import (
	"context"
	"math/rand/v2"
	"slices"

	"inarow/board"
)

// random depends only on the seed and the position, so that a seeded game repeats.
func (j *job) random() *rand.Rand { return rand.New(rand.NewPCG(j.seed, j.p.Key())) }

// chooseAmongEqual finds every move that holds the exact score. If that is no win, it plays
// the one that leaves the opponent the fewest good replies.
func (j *job) chooseAmongEqual(ctx context.Context) {
	score := j.score().Lower
	equal := 0
	for i := range j.moves {
		if j.ask(ctx, i, score) && j.moves[i].Lower == score {
			j.moves[i].narrow(score, score)
			equal++
		}
	}
	if j.sortByProof(); equal < 2 || j.options.Variety {
		return
	}
	fewest := board.MaxSquares
	for i, m := range j.moves {
		if m.Lower == score {
			if replies := j.goodReplies(ctx, m, fewest); replies < fewest {
				fewest = replies
				promote(j.moves, i)
			}
		}
	}
}

// goodReplies counts the replies that keep the opponent's win or draw, up to limit.
// One that there was no time to refute counts as good.
func (j *job) goodReplies(ctx context.Context, m Line, limit int) (count int) {
	next, goal := j.p.Play(m.Moves[0]), min(-m.Lower, 1)
	for reply := range next.Moves().Squares() {
		if count < limit && j.solver.Reaches(ctx, next, reply.Bit(), goal).Upper >= goal {
			count++
		}
	}
	return count
}

// vary plays any of the moves that are as good as the first: proved so, or estimated nearly so.
func (j *job) vary() {
	if !j.options.Variety {
		return
	}
	const margin = 10
	best, equal, chosen, random := j.moves[0], 0, 0, j.random()
	// In the order of the board, since the search's order depends on timing.
	for move := range j.p.Moves().Squares() {
		i := slices.IndexFunc(j.moves, func(m Line) bool { return m.Moves[0] == move })
		if i < 0 {
			continue
		}
		m := j.moves[i]
		if best.Lower >= 0 || best.Decided() {
			if m.Lower != best.Lower || m.Proved() != best.Proved() {
				continue
			}
		} else if m.Decided() || m.Estimate < best.Estimate-margin {
			continue
		}
		if equal++; random.IntN(equal) == 0 {
			chosen = i
		}
	}
	promote(j.moves, chosen)
}

// playShortSighted looks only a few plies ahead, and misjudges what it sees there a little.
// Each step of handicap takes away half a ply, on average, and adds to the misjudgement.
// At the last it does not look at the opponent's replies at all.
func (j *job) playShortSighted(ctx context.Context) {
	const errorPerStep = 12
	random := j.random()
	depth := (MaxHandicap - j.options.Handicap + random.IntN(2)) / 2
	if j.limits.Depth > 0 {
		depth = min(depth, j.limits.Depth)
	}
	j.table.Clear() // so that no earlier search lends it sight
	j.deepen(ctx, depth, j.budget.target)

	var errors [board.MaxSquares]int
	for move := range j.p.Moves().Squares() {
		errors[move] = random.IntN(errorPerStep * j.options.Handicap)
	}
	seen := func(m Line) int {
		switch {
		case depth == 0 && m.Upper < 0:
			return m.Estimate + errors[m.Moves[0]]
		case m.Proved() != 0:
			return 2 * m.worth()
		}
		return m.worth() + errors[m.Moves[0]]
	}
	chosen := 0
	for i, m := range j.moves {
		if seen(m) > seen(j.moves[chosen]) {
			chosen = i
		}
	}
	promote(j.moves, chosen)
}
