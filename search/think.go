package search

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"
	"time"

	"inarow/board"
	"inarow/internal/engine/deadline"
	"inarow/internal/engine/proof"
)

const (
	firstSlice = 300 * time.Microsecond
	// proofShare is how many times as long as the search the solver gets, while they take turns.
	proofShare = 3
	// proofPercent is the part of a move's time after which the solver gives way, if it has no safe move.
	proofPercent = 60
)

// think is Search at full strength. Book, search and solver each add to the root in their turn.
func (j *job) think(ctx context.Context) {
	// 1. The book.
	j.root.consult(j.book)

	// 2. Search and proof in turns that grow, so that whichever can answer quickly does.
	solving := j.proofs && j.proofIsPlausible()
	turnsEnd := j.budget.target * proofPercent / 100
	if j.root.floor >= 0 {
		turnsEnd = j.budget.limit // the book says that there is a safe move, and a guess could miss it
	}
	for slice := firstSlice; solving && !j.settled() && !deadline.Passed(ctx); slice *= 2 {
		if j.budget.limited() && j.elapsed() >= turnsEnd {
			break
		}
		j.turn(ctx, j.elapsed()+slice, func(ctx context.Context) { j.deepen(ctx, board.MaxSquares, 0) })
		end := j.elapsed() + proofShare*slice
		if j.budget.limited() {
			end = min(end, turnsEnd)
		}
		j.turn(ctx, end, j.prove)
	}

	// 3. The rest of the time. If the move is safe, or all are lost, only a proof can better that.
	if s := bestOf(j.root.moves); solving && j.lines == 1 && (s.Lower >= 0 || s.Decided()) {
		j.turn(ctx, j.budget.target*9/10, j.prove)
	} else if !deadline.Passed(ctx) {
		j.deepen(ctx, board.MaxSquares, j.budget.target)
	}

	// 4. A choice among moves that are proved equal.
	j.compareEqualMoves(ctx)
}

// turn runs a step until so long after the job began.
func (j *job) turn(ctx context.Context, end time.Duration, step func(context.Context)) {
	ctx, cancel := j.until(ctx, end)
	defer cancel()
	if !deadline.Passed(ctx) {
		step(ctx)
	}
}

// proofIsPlausible guesses whether the solver stands any chance in the time.
// Its work about doubles with each empty cell.
func (j *job) proofIsPlausible() bool {
	const emptyCellsInAMicrosecond = 18
	p, reach := j.root.p, emptyCellsInAMicrosecond+bits.Len64(uint64(j.budget.target.Microseconds()))
	return !j.budget.limited() || p.Game().Size()-p.Ply() <= reach || bestOf(j.root.moves).Decided()
}

// prove asks questions until the job is settled or ctx ends. Each goes to the moves in rank,
// so that the likeliest is tried first and what is refuted stays refuted.
func (j *job) prove(ctx context.Context) {
	for rest := j.unsettled(); len(rest) > 0; {
		// Outward from the draw, on the side that the search expects, or from the book's score.
		plan := proof.Plan{Guess: min(max(rest[0].score().Estimate, 0), 1)}
		if len(rest) == len(j.order) {
			plan.Guess = max(plan.Guess, j.root.floor)
		}
		if !j.root.askInTurn(ctx, j.solver, rest, plan.Next(bestOf(rest))) {
			return
		}
		if rest = j.unsettled(); len(rest) > 0 {
			j.announce()
		}
	}
}

// spare is the time for refining a result that is known.
func (j *job) spare() time.Duration {
	const leastTime = 500 * time.Millisecond
	spare := max(j.elapsed(), leastTime)
	if j.budget.limited() {
		spare = min(spare, j.budget.target/4, (j.budget.limit-j.elapsed())/2)
	}
	return spare
}

// compareEqualMoves finds every move that holds an exact score, for Variety to choose from.
// Without Variety, and without a win, it picks the one that leaves the fewest good replies.
func (j *job) compareEqualMoves(ctx context.Context) {
	best := bestOf(j.root.moves)
	if !j.proofs || !best.Exact() || !j.options.Variety && best.Lower > 0 {
		return
	}
	ctx, cancel := j.until(ctx, j.elapsed()+j.spare()*2/3)
	defer cancel()
	equal := slices.DeleteFunc(j.ranked(), func(m *rootMove) bool {
		return !j.root.ask(ctx, j.solver, m, best.Lower) || m.proved != best
	})
	if len(equal) < 2 || j.options.Variety {
		return
	}
	fewest := board.MaxSquares
	for _, m := range equal {
		if replies := j.goodReplies(ctx, m, fewest); replies < fewest {
			fewest, j.picked = replies, m
		}
	}
}

// goodReplies counts the replies that keep the opponent's win or draw, up to limit.
// One that there was no time to refute counts as good.
func (j *job) goodReplies(ctx context.Context, m *rootMove, limit int) (count int) {
	next, goal := j.root.p.Play(m.move), min(-m.proved.Lower, 1)
	for reply := range next.Moves().Squares() {
		if count < limit && j.solver.Reaches(ctx, next, reply.Bit(), goal).Upper >= goal {
			count++
		}
	}
	return count
}

// findMate looks for a win within limits.Mate moves.
func (j *job) findMate(ctx context.Context) {
	plies := 2*min(j.limits.Mate, board.MaxSquares) - 1
	if !j.proofs {
		for _, t := range j.threads {
			t.without |= Reductions
		}
		j.table.Clear() // of reduced searches, which may have missed the win
		j.deepen(ctx, plies, cmp.Or(j.budget.target, math.MaxInt64))
		return
	}
	const enoughForAMove = 8
	j.root.consult(j.book)
	j.deepen(ctx, min(plies, enoughForAMove), 0)
	goal := max(j.root.p.Game().WinScore(j.root.p.Ply()+plies), 1)
	if j.root.askInTurn(ctx, j.solver, j.ranked(), goal); bestOf(j.root.moves).Lower >= goal {
		j.prove(ctx)
		j.compareEqualMoves(ctx)
	}
}
