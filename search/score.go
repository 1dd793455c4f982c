package search

import (
	"cmp"
	"math"
	"time"

	"inarow/board"
	"inarow/internal/engine/proof"
)

// A Score is what is known of a position or a move, for the side to move.
type Score struct {
	// Lower and Upper are proved bounds on the exact score: 0 is a draw, a win on move m
	// of the game is 1 + (W·H − m) / 2, and a loss is its negative.
	Lower, Upper int
	// Estimate is 100 times the log-odds of winning. It is a guess, and means nothing once
	// the score is decided.
	Estimate int
}

// newScore keeps the estimate on the proved side of the draw.
func newScore(bounds proof.Interval, estimate int) Score {
	if bounds.Lower >= 0 {
		estimate = max(estimate, 0)
	}
	if bounds.Upper <= 0 {
		estimate = min(estimate, 0)
	}
	return Score{bounds.Lower, bounds.Upper, estimate}
}

func (s Score) bounds() proof.Interval { return proof.Interval{Lower: s.Lower, Upper: s.Upper} }

// Exact reports whether the bounds meet.
func (s Score) Exact() bool { return s.bounds().Exact() }

// Decided reports whether a win, a draw or a loss is proved.
func (s Score) Decided() bool { return s.bounds().Decided() }

// Proved returns the proved score nearest to a draw: its sign is the outcome, if that is decided.
func (s Score) Proved() int { return s.bounds().Proved() }

// Mate returns the number of plies within which p's mover is proved to win, or its negative
// for a proved loss. It is 0 if neither is proved.
func (s Score) Mate(p board.Position) int {
	return cmp.Compare(s.Proved(), 0) * p.PliesLeft(s.Proved())
}

// Odds returns the chances of a win, a draw and a loss, in thousandths.
// Where nothing is proved they are a rough reading of the estimate.
func (s Score) Odds() (win, draw, loss int) {
	const drawMargin = 30
	odds := func(estimate int) int { return 1 + int(997/(1+math.Exp(float64(drawMargin-estimate)/100))) }
	switch {
	case s.Lower > 0:
		win = 1000
	case s.Upper < 0:
		loss = 1000
	}
	if !s.Decided() && s.Upper > 0 {
		win = odds(s.Estimate)
	}
	if !s.Decided() && s.Lower < 0 {
		loss = odds(-s.Estimate)
	}
	return win, 1000 - win - loss, loss
}

// worth orders scores: proved wins, then estimates, then proved losses.
func (s Score) worth() int {
	if s.Decided() {
		return s.Proved() + cmp.Compare(s.Proved(), 0)*maxEstimate
	}
	return s.Estimate
}

// A Line is a move, its score, and the play expected after it.
type Line struct {
	// Score is the move's own, for the side that makes it.
	Score
	// Moves are legal and begin with the move. From Search, if the score is a proved win or loss,
	// they end in that win; see Limits for how much of such a line is perfect play.
	Moves []board.Square
}

// A Report is the state of a search.
type Report struct {
	// Score is the position's own: that of the best of the moves that Limits allow.
	Score
	// Lines holds the move to play, and then the best of the others. The first is the best too,
	// unless a Handicap misjudged it. A finished game has none.
	Lines []Line
	Depth int
	Nodes uint64
	Time  time.Duration
	// SelDepth is the furthest that any line was searched, in plies.
	SelDepth int
	// Cut says what Solve left unfinished.
	Cut Cut
}

// A Cut says which parts of a Task ran out of time. What the report does hold is proved.
type Cut struct {
	Moves bool // a best move may be missing or, with AllMoves, a move's score is only bounded
	Line  bool // the line stops before the end of the game
}

// Chosen returns what is true both of the position and of the move to play, with that move's
// estimate. The report must have a line.
func (r Report) Chosen() Score {
	return newScore(proof.Interval{Lower: r.Lines[0].Lower, Upper: r.Upper}, r.Lines[0].Estimate)
}
