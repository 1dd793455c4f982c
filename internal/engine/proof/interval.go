// Package proof holds what the solver, the search and the book all need to say about a score:
// its proved bounds, the bounds that the rules give at once, and which question to ask next.
package proof

import "inarow/board"

// An Interval is a proved lower and upper bound on an exact score.
type Interval struct{ Lower, Upper int }

// Unbounded says nothing.
var Unbounded = Interval{-board.MaxSquares, board.MaxSquares}

// Exactly returns the interval of one score.
func Exactly(score int) Interval { return Interval{score, score} }

// AtLeast returns a lower bound alone.
func AtLeast(score int) Interval { return Interval{score, Unbounded.Upper} }

// AtMost returns an upper bound alone.
func AtMost(score int) Interval { return Interval{Unbounded.Lower, score} }

// Exact reports whether the bounds meet.
func (i Interval) Exact() bool { return i.Lower == i.Upper }

// Decided reports whether a win, a draw or a loss is proved.
func (i Interval) Decided() bool { return i.Exact() || i.Lower > 0 || i.Upper < 0 }

// Solved reports whether the score is exact or, if weak is set, decided.
func (i Interval) Solved(weak bool) bool { return i.Exact() || weak && i.Decided() }

// Proved returns the score in i that is nearest to a draw.
func (i Interval) Proved() int { return min(max(i.Lower, 0), i.Upper) }

// Answers reports whether it is known if the score reaches goal.
func (i Interval) Answers(goal int) bool { return i.Lower >= goal || i.Upper < goal }

// Negated returns the bounds as the other player sees them.
func (i Interval) Negated() Interval { return Interval{-i.Upper, -i.Lower} }

// And returns what two proofs of one score say together.
func (i Interval) And(j Interval) Interval {
	return Interval{max(i.Lower, j.Lower), min(i.Upper, j.Upper)}
}

// Empty reports whether the bounds contradict each other.
func (i Interval) Empty() bool { return i.Lower > i.Upper }

// Best returns the bounds on the better of two scores.
func (i Interval) Best(j Interval) Interval {
	return Interval{max(i.Lower, j.Lower), max(i.Upper, j.Upper)}
}
