package search

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"inarow/board"
	"inarow/internal/engine/proof"
)

// A job is one call of Search.
type job struct {
	*Engine
	root     *root
	order    []*rootMove // the depth-limited search's own: the likeliest first
	picked   *rootMove   // by a policy, in place of the first in rank
	limits   Limits
	budget   budget
	progress func(Report)

	start      time.Time
	startNodes uint64
	lines      int  // how many moves need a score of their own
	depth      int  // the last that was finished
	proofs     bool // whether the solver may be used
}

// Search chooses a move within the limits, or until ctx ends. It calls progress, if set,
// whenever it knows more. An unfinished position always gets a legal move, even with
// ErrContradiction; that report claims only what the rules say.
func (e *Engine) Search(ctx context.Context, p board.Position, limits Limits, progress func(Report)) (Report, error) {
	if p.Over() {
		return Report{Score: newScore(proof.ByRules(p), 0)}, nil
	}
	j := &job{Engine: e, limits: limits, progress: progress, start: time.Now(), startNodes: e.Nodes()}
	if err := e.ready(p.Game(), true); err != nil {
		return Report{}, err
	}
	if j.budget = newBudget(p, limits, e.options.MoveOverhead); j.budget.limited() {
		var cancel context.CancelFunc
		ctx, cancel = j.until(ctx, j.budget.limit)
		defer cancel()
	}
	e.table.Age()
	j.begin(p)
	j.run(ctx)
	if err := j.root.err; err != nil {
		j.begin(p)
		return j.report(), err
	}
	if j.options.Variety && j.picked == nil && j.options.Algorithm == Full {
		j.picked = j.root.varied(j.ranked()[0], j.random())
	}
	j.playOut(ctx)
	return j.report(), nil
}

// begin starts from the rules, and from the evaluation of each move.
func (j *job) begin(p board.Position) {
	j.root, j.picked = newRoot(p, proof.Allowed(p, j.limits.Moves)), nil
	first := j.threads[0]
	first.stack.Reset(p)
	first.deepest = p.Ply()
	for _, m := range j.root.moves {
		first.stack.Push(m.move)
		m.estimate = -first.estimate()
		first.stack.Pop()
	}
	j.order = j.root.rank(j.root.moves)
	j.lines = min(max(j.limits.Lines, 1), len(j.order))
}

// run is the precedence among limits and options, which Limits describes.
func (j *job) run(ctx context.Context) {
	switch {
	case j.limits.Solve:
		j.proofs = true
		j.think(ctx)
	case j.limits.Mate > 0:
		j.proofs = !j.options.NoSolver
		j.findMate(ctx)
	case j.options.Algorithm != Full:
		j.runTextbook(ctx)
	case j.options.Handicap > 0:
		j.playShortSighted(ctx)
	case j.limits.Depth > 0 || j.limits.Nodes > 0:
		j.deepen(ctx, cmp.Or(j.limits.Depth, board.MaxSquares), j.budget.target)
	default:
		j.proofs = !j.options.NoSolver
		j.think(ctx)
	}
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
	j.picked = j.root.misjudged(j.ranked(), errorPerStep*j.options.Handicap, depth == 0, random)
}

// random depends only on the seed and the position, so that a seeded game repeats.
func (j *job) random() *rand.Rand { return rand.New(rand.NewPCG(j.seed, j.root.p.Key())) }

func (j *job) elapsed() time.Duration { return time.Since(j.start) }

// until returns a context that ends so long after the job began.
func (j *job) until(ctx context.Context, d time.Duration) (context.Context, context.CancelFunc) {
	return context.WithDeadline(ctx, j.start.Add(d))
}

func (j *job) ranked() []*rootMove { return j.root.rank(j.order) }

// unsettled returns the moves in rank, from the first line that has no exact score or is not
// sure of its place. It is empty if nothing is left to learn about the lines asked for.
func (j *job) unsettled() []*rootMove {
	ranked := j.ranked()
	for place, m := range ranked[:j.lines] {
		if m.proved.Lower != bestOf(ranked[place:]).Upper && j.root.err == nil {
			return ranked[place:]
		}
	}
	return nil
}

func (j *job) settled() bool { return len(j.unsettled()) == 0 }

// shown returns the moves that a report has lines for: the one to play, and the best of the rest.
func (j *job) shown() []*rootMove {
	ranked := j.ranked()
	promote(ranked, max(slices.Index(ranked, j.picked), 0))
	return ranked[:j.lines]
}

// report changes nothing.
func (j *job) report() Report {
	p := j.root.p
	r := Report{
		Score: newScore(bestOf(j.root.moves), j.ranked()[0].score().Estimate),
		Depth: max(j.depth, 1), Nodes: j.Nodes() - j.startNodes,
	}
	for _, m := range j.shown() {
		line := Line{m.score(), []board.Square{m.move}}
		if !j.limits.OnlyMoves {
			line.Moves = j.padder().pad(p, line.Score, m.line)
		}
		r.Lines = append(r.Lines, line)
	}
	if r.Exact() {
		r.Depth = max(r.Depth, p.PliesLeft(r.Lower))
	}
	r.SelDepth, r.Time = max(r.Depth, j.threads[0].deepest-p.Ply()), j.elapsed()
	return r
}

func (j *job) announce() {
	if j.progress != nil && j.root.err == nil {
		j.progress(j.report())
	}
}
