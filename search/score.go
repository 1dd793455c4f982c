package search

import (
	"cmp"
	"math"
	"time"

	"inarow/board"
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

func exactly(score int) Score { return Score{Lower: score, Upper: score} }

// unknown holds for any move of p.
func unknown(p board.Position) Score {
	return Score{Lower: -p.Game().WinScore(p.Ply() + 2), Upper: p.Game().WinScore(p.Ply() + 1)}
}

// Exact reports whether the bounds meet.
func (s Score) Exact() bool { return s.Lower == s.Upper }

// Decided reports whether a win, a draw or a loss is proved.
func (s Score) Decided() bool { return s.Exact() || s.Lower > 0 || s.Upper < 0 }

// Proved returns the proved score nearest to a draw: its sign is the outcome, if that is decided.
func (s Score) Proved() int { return min(max(s.Lower, 0), s.Upper) }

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

// narrow adds proved bounds, and keeps the estimate on their side of the draw.
func (s *Score) narrow(lower, upper int) {
	s.Lower, s.Upper = max(s.Lower, lower), min(s.Upper, upper)
	if s.Lower >= 0 {
		s.Estimate = max(s.Estimate, 0)
	}
	if s.Upper <= 0 {
		s.Estimate = min(s.Estimate, 0)
	}
}

// A Line is a move, its score, and the play expected after it.
type Line struct {
	Score
	// Moves are legal and begin with the move. If the score is a proved win or loss they end
	// in that win; see Limits for how much of such a line is perfect play.
	Moves []board.Square
}

// A Report is the state of a search.
type Report struct {
	// Score is the position's own.
	Score
	// Lines holds the best moves, best first; a finished game has none.
	Lines []Line
	Depth int
	Nodes uint64
	Time  time.Duration
}
