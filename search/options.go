package search

import (
	"cmp"
	"time"

	"inarow/board"
	"inarow/eval"
	"inarow/search/book"
	"inarow/search/solver"
)

// The defaults and limits of Options.
const (
	DefaultHashMiB = 64
	MaxHashMiB     = 1 << 20
	MaxThreads     = 256
	MaxHandicap    = 20
)

// Options set up an Engine. The zero value is full strength on one thread.
type Options struct {
	HashMiB int // all tables together; 0 means DefaultHashMiB
	Threads int // 0 means 1

	NoSolver bool          // Search tries no proofs under a clock
	NoBook   bool          // use no book at all
	Book     *book.Book    // for its game, in place of the built-in one
	Guide    *solver.Guide // likewise

	Evaluator eval.Evaluator // for the games that it serves, in place of the built-in one
	Without   Technique      // techniques that are switched off
	Algorithm Algorithm

	// MoveOverhead is kept in hand on each move, for the delays of the program that holds the clock.
	MoveOverhead time.Duration

	// Handicap, from 0 to MaxHandicap, makes Search short-sighted.
	Handicap int
	// Variety makes Search choose among equally good moves.
	Variety bool
	// Seed makes Handicap and Variety repeat. With 0 they differ from game to game.
	Seed uint64

	// ThreatSteps makes ThreatExtension, without gravity, follow ever longer chains and not the longest at once.
	ThreatSteps bool
}

func (o Options) withDefaults() Options {
	o.HashMiB = cmp.Or(o.HashMiB, DefaultHashMiB)
	o.Threads = min(max(o.Threads, 1), MaxThreads)
	o.Handicap = min(max(o.Handicap, 0), MaxHandicap)
	return o
}

func (o Options) without() Technique {
	if o.Handicap > 0 {
		return o.Without | ThreatExtension | LearnedEval
	}
	return o.Without
}

// EvaluatorFor returns the evaluation that an engine with these options uses for a game.
func (o Options) EvaluatorFor(g *board.Game) eval.Evaluator {
	if o.without()&LearnedEval != 0 {
		return eval.General(g)
	} else if e, serves := o.Evaluator.On(g); serves {
		return e
	}
	return eval.For(g)
}

// A Technique is a set of ways in which the depth-limited search saves work or gains strength.
type Technique uint

// The techniques; docs/search.md explains each.
const (
	Table Technique = 1 << iota
	Symmetry
	Killers
	History
	Reductions
	ThreatExtension
	LearnedEval
)

// An Algorithm is what a search with a depth limit runs.
type Algorithm uint8

// The engine's own search, and two textbook ones to play against.
const (
	Full Algorithm = iota
	AlphaBeta
	Minimax
)

// Limits say when a search ends. With none, it runs until it has the exact score
// of each line asked for, or its context ends.
//
// MoveTime and Clock end any search: whichever comes first. The first of these that is set says
// what kind of search it is, and those after it that it does not name have no effect.
//
//  1. Solve: book, search and solver.
//  2. Mate: a search for that win; with Options.NoSolver, by the depth-limited search.
//  3. Options.Algorithm: a textbook search, within Depth and Nodes.
//  4. Options.Handicap: a short-sighted search, within Depth and Nodes.
//  5. Depth or Nodes: the depth-limited search. On one thread it repeats exactly after NewGame.
//  6. Otherwise book, search and, unless Options.NoSolver is set, solver.
//
// In the last report, the line of an exact win or loss is perfect play. If the score is a bound,
// the winner's moves hold it. A time limit may cut that work short, and so may a budget of nodes
// where the solver is not in use. The rest of the line, and all of it in reports of progress, is
// then the search's own line, and after that play by the evaluation that leads to the result.
type Limits struct {
	Depth    int
	Nodes    uint64
	MoveTime time.Duration
	Clock    *Clock // the mover's

	// Mate looks for a win within so many of the mover's moves.
	Mate int
	// Solve asks for a proof even if Options.NoSolver is set.
	Solve bool

	// Moves, if it holds any legal move, limits the first move. The position's score is then the best of those.
	Moves board.Bitboard
	// Lines is how many of the best moves get a score of their own; 0 means 1.
	Lines int
	// OnlyMoves leaves each line at its first move, and saves the work of the rest.
	OnlyMoves bool
}

// A Clock is a player's time in a game.
type Clock struct {
	Left, Increment time.Duration
	MovesToGo       int // until more time is given; 0 if it never is
}
