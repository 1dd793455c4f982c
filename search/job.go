package search

import (
	"cmp"
	"context"
	"slices"
	"time"

	"inarow/board"
)

// A job is one call of Search.
type job struct {
	*Engine
	p        board.Position
	limits   Limits
	budget   budget
	progress func(Report)

	start      time.Time
	startNodes uint64
	moves      []Line // every move that may be played, best first as far as is known
	lines      int    // how many of them need a score of their own
	depth      int    // the last that was finished
	proofs     bool   // whether the solver may be used
}

// Search chooses a move within the limits, or until ctx ends. It calls progress, if set,
// whenever it knows more. An unfinished position always gets a legal move.
func (e *Engine) Search(ctx context.Context, p board.Position, limits Limits, progress func(Report)) (Report, error) {
	if p.Over() {
		return Report{Score: exactly(p.FinalScore())}, nil
	}
	j := &job{Engine: e, p: p, limits: limits, progress: progress, start: time.Now(), startNodes: e.Nodes()}
	if err := e.ready(p.Game(), true); err != nil {
		return Report{}, err
	}
	if j.budget = newBudget(p, limits, e.options.MoveOverhead); j.budget.limited() {
		var cancel context.CancelFunc
		ctx, cancel = j.until(ctx, j.budget.limit)
		defer cancel()
	}
	e.table.Age()
	j.listMoves()
	j.run(ctx)
	return j.report(), nil
}

func (j *job) run(ctx context.Context) {
	depthLimited := j.limits.Depth > 0 || j.limits.Nodes > 0
	switch {
	case j.limits.Solve:
		j.proofs = true
		j.think(ctx)
	case j.limits.Mate > 0:
		j.findMate(ctx)
	case j.options.Algorithm != Full:
		j.runTextbook(ctx)
	case j.options.Handicap > 0:
		j.playShortSighted(ctx)
	case depthLimited:
		j.deepen(ctx, cmp.Or(j.limits.Depth, board.MaxSquares), j.budget.target)
		j.vary()
	default:
		j.proofs = !j.options.NoSolver
		j.think(ctx)
	}
}

func (j *job) elapsed() time.Duration { return time.Since(j.start) }

// until returns a context that ends so long after the job began.
func (j *job) until(ctx context.Context, d time.Duration) (context.Context, context.CancelFunc) {
	return context.WithDeadline(ctx, j.start.Add(d))
}

func ended(ctx context.Context) bool {
	deadline, ok := ctx.Deadline()
	return ctx.Err() != nil || ok && time.Until(deadline) <= 0
}

// listMoves scores the moves that win or lose at once, and puts the most promising first.
func (j *job) listMoves() {
	p, g := j.p, j.p.Game()
	allowed := cmp.Or(p.Moves().And(j.limits.Moves), p.Moves())
	safe, stack := p.SafeMoves(), j.threads[0].stack
	stack.Reset(p)
	for move := range allowed.Squares() {
		score := Score{Lower: -g.WinScore(p.Ply() + 4), Upper: g.WinScore(p.Ply() + 3)}
		switch child := p.Play(move); {
		case child.Over():
			score = exactly(-child.FinalScore())
		case !safe.Has(move):
			score = exactly(-g.WinScore(p.Ply() + 2))
		case g.Size()-p.Ply() <= 2:
			score = exactly(0)
		}
		stack.Push(move)
		score.Estimate = asEstimate(-stack.Score())
		stack.Pop()
		j.moves = append(j.moves, Line{score, []board.Square{move}})
	}
	slices.SortStableFunc(j.moves, func(a, b Line) int { return b.worth() - a.worth() })
	j.lines = min(max(j.limits.Lines, 1), len(j.moves))
}

// score returns the position's score, as far as the allowed moves go.
func (j *job) score() Score { return bestOf(j.moves) }

// bestOf returns the score of the best of moves, with the first one's estimate.
func bestOf(moves []Line) Score {
	s := moves[0].Score
	for _, m := range moves[1:] {
		s.Lower, s.Upper = max(s.Lower, m.Lower), max(s.Upper, m.Upper)
	}
	return s
}

// settled reports whether nothing is left to learn about the lines asked for.
func (j *job) settled() bool {
	for place, m := range j.moves[:j.lines] {
		if m.Lower != bestOf(j.moves[place:]).Upper {
			return false
		}
	}
	return true
}

func (j *job) report() Report {
	r := Report{Score: j.score(), Depth: max(j.depth, 1), Nodes: j.Nodes() - j.startNodes}
	for i := range j.lines {
		m := &j.moves[i]
		m.Moves = finishLine(j.p, *m)
		line := Line{m.Score, slices.Clone(m.Moves)}
		// Clients take a line of one move for the end of the game, and ponder on the second.
		if next := j.p.Play(m.Moves[0]); len(m.Moves) == 1 && !next.Over() {
			line.Moves = append(line.Moves, cmp.Or(next.SafeMoves(), next.Moves()).First())
		}
		r.Lines = append(r.Lines, line)
	}
	if r.Exact() {
		r.Depth = max(r.Depth, j.p.PliesLeft(r.Lower))
	}
	r.Time = j.elapsed()
	return r
}

func (j *job) announce() {
	if j.progress != nil {
		j.progress(j.report())
	}
}
