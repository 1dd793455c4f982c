package stats

import (
	"fmt"
	"math"
)

// A Model is the scale on which a test's hypotheses are stated.
type Model string

// The models.
const (
	// Normalized Elo measures the lead against the spread of the results, so a test's length
	// does not depend on the game, the openings or the draw rate.
	Normalized Model = "normalized"
	// Logistic Elo is the usual scale: 400·log10(score / (1 − score)).
	Logistic Model = "logistic"
)

// An SPRT is a sequential test of H0, a lead of Elo0, against H1, a lead of Elo1.
type SPRT struct {
	Model Model   `json:"model"`
	Elo0  float64 `json:"elo0"`
	Elo1  float64 `json:"elo1"`
	Alpha float64 `json:"alpha"` // the chance to accept H1 when H0 is true
	Beta  float64 `json:"beta"`  // the chance to accept H0 when H1 is true
}

// A Verdict is the hypothesis that a test accepts.
type Verdict string

// The verdicts.
const (
	Undecided Verdict = "undecided"
	H0        Verdict = "H0"
	H1        Verdict = "H1"
)

// MaxElo bounds a hypothesis, in either direction.
const MaxElo = 200

// Check says what is wrong with a test.
func (t SPRT) Check() error {
	switch {
	case t.Model != Normalized && t.Model != Logistic:
		return fmt.Errorf("the model is %.20q, not normalized or logistic", t.Model)
	case !(-MaxElo <= t.Elo0 && t.Elo0 < t.Elo1 && t.Elo1 <= MaxElo):
		return fmt.Errorf("bounds of %g and %g: the first must be the lower, and both from %d to %d", t.Elo0, t.Elo1, -MaxElo, MaxElo)
	case !(1e-9 <= t.Alpha && t.Alpha < 0.5 && 1e-9 <= t.Beta && t.Beta < 0.5):
		return fmt.Errorf("error rates of %g and %g: each must be at least 1e-9 and below 0.5", t.Alpha, t.Beta)
	}
	return nil
}

// Bounds returns the log-likelihood ratios at which H0 and H1 are accepted.
func (t SPRT) Bounds() (lower, upper float64) {
	return math.Log(t.Beta / (1 - t.Alpha)), math.Log((1 - t.Beta) / t.Alpha)
}

// LLR returns the log-likelihood ratio of H1 to H0. It is always finite.
func (t SPRT) LLR(p Pairs) float64 {
	if p.Total() == 0 {
		return 0
	}
	observed := p.shares(trace)
	if t.Model == Logistic {
		return p.logRatio(fitScore(observed, scoreOf(t.Elo1)), fitScore(observed, scoreOf(t.Elo0)))
	}
	return p.logRatio(fitStrength(observed, t.Elo1/normalizedPerDeviation), fitStrength(observed, t.Elo0/normalizedPerDeviation))
}

// Verdict returns what the test accepts, if it stops at these pairs.
func (t SPRT) Verdict(p Pairs) Verdict {
	lower, upper := t.Bounds()
	switch llr := t.LLR(p); {
	case llr <= lower:
		return H0
	case llr >= upper:
		return H1
	}
	return Undecided
}

// String states the test.
func (t SPRT) String() string {
	return fmt.Sprintf("%s Elo %g against %g, alpha %g, beta %g", t.Model, t.Elo0, t.Elo1, t.Alpha, t.Beta)
}
