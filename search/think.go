package search

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"
	"time"

	"inarow/board"
)

const (
	firstSlice = 300 * time.Microsecond
	// proofShare is how many times as long as the search the solver gets, while they take turns.
	proofShare = 3
	// proofPercent is the part of a move's time after which the solver gives way, if it has no safe move.
	proofPercent = 60
)

// think is Search at full strength: the book, then search and proof in turns that grow,
// so that whichever can answer quickly does.
func (j *job) think(ctx context.Context) {
	j.consultBook()
	solving := j.proofs && j.proofIsPlausible()
	turnsEnd := j.budget.target * proofPercent / 100
	if score, ok := j.bookScore(j.p); ok && score >= 0 {
		turnsEnd = j.budget.limit // the book says that there is a safe move, and a guess could miss it
	}
	for slice := firstSlice; solving && !j.settled() && !ended(ctx); slice *= 2 {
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
	if s := j.score(); solving && j.lines == 1 && (s.Lower >= 0 || s.Decided()) {
		// The move is safe, or all are lost. Only a proof can better that.
		j.turn(ctx, j.budget.target*9/10, j.prove)
	} else if !ended(ctx) {
		j.deepen(ctx, board.MaxSquares, j.budget.target)
	}
	j.polish(ctx)
}

// turn runs a step until so long after the job began.
func (j *job) turn(ctx context.Context, end time.Duration, step func(context.Context)) {
	ctx, cancel := j.until(ctx, end)
	defer cancel()
	if !ended(ctx) {
		step(ctx)
	}
}

// proofIsPlausible guesses whether the solver stands any chance in the time.
// Its work about doubles with each empty cell.
func (j *job) proofIsPlausible() bool {
	const emptyCellsInAMicrosecond = 18
	reach := emptyCellsInAMicrosecond + bits.Len64(uint64(j.budget.target.Microseconds()))
	return !j.budget.limited() || j.p.Game().Size()-j.p.Ply() <= reach || j.score().Decided()
}

func (j *job) consultBook() {
	b := j.solver.Book
	if b == nil {
		return
	}
	own, known := b.Score(j.p)
	for i := range j.moves {
		m := &j.moves[i]
		if score, ok := b.Score(j.p.Play(m.Moves[0])); ok {
			m.narrow(-score, -score)
		}
		if known {
			m.narrow(m.Lower, own)
		}
	}
	j.sortByProof()
}

// sortByProof puts proved wins first, then safe moves, and proved losses last.
// Otherwise the search's order stands.
func (j *job) sortByProof() {
	rank := func(m Line) int {
		if m.Lower >= 0 {
			return m.Lower + 1
		}
		return m.Proved()
	}
	slices.SortStableFunc(j.moves, func(a, b Line) int { return rank(b) - rank(a) })
}

// ask finds whether j.moves[i] scores at least goal, and reports whether that is now known.
func (j *job) ask(ctx context.Context, i, goal int) (known bool) {
	m := &j.moves[i]
	if m.Lower < goal && goal <= m.Upper {
		before := m.Proved()
		proof := j.solver.Reaches(ctx, j.p, m.Moves[0].Bit(), goal)
		if m.narrow(proof.Lower, proof.Upper); m.Proved() != before {
			m.Moves = m.Moves[:1:1]
		}
	}
	return m.Lower >= goal || m.Upper < goal
}

// prove asks questions until the job is settled or ctx ends. Each goes to the moves in the
// search's order, so that the likeliest is tried first and what is refuted stays refuted.
func (j *job) prove(ctx context.Context) {
	defer j.sortByProof()
	for place := 0; place < j.lines; {
		rest := j.moves[place:]
		own := bestOf(rest)
		if own.Exact() {
			promote(rest, slices.IndexFunc(rest, func(m Line) bool { return m.Lower == own.Lower }))
			place++
			continue
		}
		goal := j.nextGoal(own, place)
		for i := range rest {
			if !j.ask(ctx, place+i, goal) {
				return
			}
			if rest[i].Lower >= goal {
				promote(rest, i)
				break
			}
		}
		if !j.settled() {
			j.sortByProof()
			j.announce()
		}
	}
}

// nextGoal goes outward from the draw, starting on the side that the search expects.
func (j *job) nextGoal(own Score, place int) int {
	if score, ok := j.bookScore(j.p); ok && place == 0 && own.Upper == score {
		return score
	}
	goal := 0
	if own.Estimate > 0 {
		goal = 1
	}
	return min(max(own.Lower+1, goal), own.Upper)
}

// polish spends a little more time on a result that is known: it chooses among equal moves,
// and plays out the lines.
func (j *job) polish(ctx context.Context) {
	const leastTime = 500 * time.Millisecond
	spare := max(j.elapsed(), leastTime)
	if j.budget.limited() {
		spare = min(spare, j.budget.target/4, (j.budget.limit-j.elapsed())/2)
	}
	if j.proofs && j.score().Exact() && (j.options.Variety || j.score().Lower <= 0) {
		j.turn(ctx, j.elapsed()+spare*2/3, j.chooseAmongEqual)
	}
	j.vary()
	playOut := func(ctx context.Context) {
		for i := range j.lines {
			if m := &j.moves[i]; m.Decided() && (m.Exact() || len(m.Moves) == 1) {
				m.Moves = j.perfectLine(ctx, j.p, *m)
			}
		}
	}
	if j.proofs && j.budget.limited() {
		j.turn(ctx, j.elapsed()+spare/3, playOut)
	} else if j.proofs {
		playOut(ctx)
	}
}

// findMate looks for a win within limits.Mate moves.
func (j *job) findMate(ctx context.Context) {
	plies := 2*min(j.limits.Mate, board.MaxSquares) - 1
	if j.options.NoSolver {
		for _, t := range j.threads {
			t.without |= Reductions
		}
		j.table.Clear() // of reduced searches, which may have missed the win
		j.deepen(ctx, plies, cmp.Or(j.budget.target, math.MaxInt64))
		return
	}
	const enoughForAMove = 8
	j.consultBook()
	j.deepen(ctx, min(plies, enoughForAMove), 0)
	goal := max(j.p.Game().WinScore(j.p.Ply()+plies), 1)
	for i := range j.moves {
		if j.score().Lower >= goal || !j.ask(ctx, i, goal) {
			break
		}
	}
	if j.sortByProof(); j.score().Lower >= goal {
		j.proofs = true
		j.prove(ctx)
		j.polish(ctx)
	}
}
