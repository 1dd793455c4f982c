package reference

import (
	"cmp"

	"inarow/board"
	"inarow/internal/engine/tally"
)

// decidedValue is above every estimate. A won game is worth that and its exact score.
const decidedValue = 100_000

// Estimator returns the Leaf of a search to a depth, which evaluates on the given stack.
func Estimator(stack *tally.Stack) func(board.Position) int {
	return func(p board.Position) int {
		if p.Over() {
			return p.FinalScore() + Outcome(p)*decidedValue
		}
		stack.Reset(p)
		return stack.Score()
	}
}

// ScoreOf returns the exact score in a value from an Estimator, if it is a win or a loss.
func ScoreOf(value int) (score int, decided bool) {
	if max(value, -value) < decidedValue {
		return 0, false
	}
	return value - cmp.Compare(value, 0)*decidedValue, true
}
