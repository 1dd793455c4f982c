package row

import (
	"cmp"
	"fmt"
	"slices"

	"inarow/internal/format/input"
	"inarow/search"
)

// Check compares a report with the values that came with its record.
// A score that is not exact fails only if its bounds contradict them.
func (v View) Check(record input.Record, report search.Report) error {
	known, err := record.Known()
	if err != nil {
		return err
	}
	fits := func(s search.Score, want int) bool {
		if v.Weak {
			return sign(s) == cmp.Compare(want, 0)
		}
		return s.Lower <= want && want <= s.Upper
	}
	best, places := known.Score, byPlace(record.Position, report.Lines)
	if known.PerMove != nil && len(known.PerMove) != len(places) {
		return fmt.Errorf("it has %d scores for %d moves", len(known.PerMove), len(places))
	}
	for i, want := range known.PerMove {
		if known.Score == nil && want != nil && (best == nil || *want > *best) {
			best = want
		}
		if got := places[i]; v.All && ((got == nil) != (want == nil) || got != nil && !fits(got.Score, *want)) {
			return fmt.Errorf("move %d of %d scores %s, not %s", i+1, len(places), v.scores(record.Position, report)[i], cmp.Or(orBlank(want), "-"))
		}
	}
	if best != nil && !fits(report.Score, *best) {
		return fmt.Errorf("the score is %s, not %d", v.Score(report.Score), *best)
	}
	if known.Outcomes != nil && report.Decided() && !slices.Contains(known.Outcomes, sign(report.Score)) {
		return fmt.Errorf("the class is wrong: %s", NewValue(record.Position, report.Score).Words())
	}
	return nil
}
