package input

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Known is what a record says of its own value.
type Known struct {
	Score    *int
	PerMove  []*int // by column or cell; nil where there is no move
	Outcomes []int  // the signs that the mover's score may have
}

// Known reads the record's known values. It fails if there are none.
func (r *Record) Known() (k Known, err error) {
	scores, _ := r.Field("score", "value", "expected")
	perMove, _ := r.Field("move score", "scores")
	class, _ := r.Field(classField)
	if notes, ok := r.Field(annotationField); ok {
		words := splitWords(notes)
		if g := r.Position.Game(); len(words) == g.Width() && g.Gravity() || len(words) == g.Size() {
			perMove = notes
		} else if len(words) > 0 {
			scores = words[0]
		}
	}
	if scores != "" && scores != "null" {
		if k.Score, err = parseScore(scores); err != nil {
			return k, err
		}
	}
	for _, word := range splitWords(strings.Trim(perMove, "[]")) {
		score, err := parseScore(word)
		if err != nil {
			return k, err
		}
		k.PerMove = append(k.PerMove, score)
	}
	// The classes of the two data sets are for the first player.
	first := 1 - 2*int(r.Position.Mover())
	k.Outcomes = map[string][]int{
		"win": {first}, "positive": {first}, "draw": {0}, "loss": {-first}, "negative": {0, -first}, "true": {first}, "false": {0, -first},
	}[strings.ToLower(class)]
	if k.Score == nil && k.PerMove == nil && k.Outcomes == nil {
		return k, errors.New("there is no score to check")
	}
	return k, nil
}

// parseScore returns nil for the marks that solvers give a full column.
func parseScore(text string) (*int, error) {
	text = strings.ReplaceAll(strings.TrimSpace(text), "−", "-")
	if slices.Contains([]string{"-", "null", "-99", "-1000"}, text) {
		return nil, nil
	}
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if score := int(n); err == nil && float64(score) == n {
		return &score, nil
	}
	return nil, fmt.Errorf("%.20q is not a score", text)
}
