package solver

// A plan chooses the questions that find a score. Questions next to the score cost most,
// and those about quick wins and losses least.
type plan struct {
	early []int
	guess int
}

func newPlan(p Proof, task Task) plan {
	if task.Weak {
		return plan{early: []int{1, 0}}
	}
	edge := (p.Upper - p.Lower) / 5
	return plan{[]int{p.Upper - edge, p.Lower + edge + 1}, task.Guess}
}

// next returns a goal above p.Lower and no higher than p.Upper.
func (pl *plan) next(p Proof) int {
	for len(pl.early) > 0 {
		goal := pl.early[0]
		if pl.early = pl.early[1:]; p.Lower < goal && goal <= p.Upper {
			return goal
		}
	}
	// Then outward from the guess, a step at a time: a proof often shows more than it was
	// asked, and leaves in the table most of what the next one needs.
	return min(max(p.Lower+1, pl.guess), p.Upper)
}
