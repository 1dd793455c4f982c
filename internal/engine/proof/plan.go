package proof

// A Plan chooses the questions that find a score: each asks whether it reaches a goal.
// Questions next to the score cost most, and those about quick wins and losses least.
type Plan struct {
	Early []int // goals to ask first, where they are open
	Guess int
}

// NewPlan returns the plan for a score within the given bounds.
func NewPlan(bounds Interval, weak bool, guess int) Plan {
	if weak {
		return Plan{Early: []int{1, 0}}
	}
	edge := (bounds.Upper - bounds.Lower) / 5
	return Plan{[]int{bounds.Upper - edge, bounds.Lower + edge + 1}, guess}
}

// Next returns a goal that the bounds, which must not be exact, do not answer.
func (pl *Plan) Next(bounds Interval) int {
	for len(pl.Early) > 0 {
		goal := pl.Early[0]
		if pl.Early = pl.Early[1:]; !bounds.Answers(goal) {
			return goal
		}
	}
	// Then outward from the guess, a step at a time: a proof often shows more than it was
	// asked, and leaves in the table most of what the next one needs.
	return min(max(bounds.Lower+1, pl.Guess), bounds.Upper)
}
