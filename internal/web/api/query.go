package api

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"inarow/board"
	"inarow/board/notation"
	"inarow/internal/analysis"
	"inarow/internal/format/input"
	"inarow/internal/format/timetext"
	"inarow/search"
)

// MaxMoveTime is the longest search that a request may ask for.
const MaxMoveTime = time.Minute

// A query is what a request to the API asks.
type query struct {
	input.Record
	style    notation.Style
	moveTime time.Duration
	level    int
	stream   bool
	seed     uint64
}

func parseQuery(raw string, names []string) (q query, err error) {
	values, err := url.ParseQuery(raw)
	if err != nil {
		return q, err
	}
	q = query{moveTime: analysis.DefaultMoveTime, level: search.MaxHandicap, seed: 1}
	options := input.Options{Game: board.ConnectFour(), Style: notation.Number}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		switch text := values.Get(name); {
		case !slices.Contains(names, name):
			return q, fmt.Errorf("unknown parameter %.20q: use %s", name, strings.Join(names, ", "))
		case len(values[name]) > 1:
			return q, fmt.Errorf("%s is given more than once", name)
		case text != "":
			if err := q.set(&options, name, text); err != nil {
				return q, fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	q.style = options.Style
	q.Record, err = input.One(values.Get("position"), options)
	return q, err
}

func (q *query) set(options *input.Options, name, text string) (err error) {
	switch name {
	case "game":
		options.Game, err = board.ParseGame(text)
	case "input":
		err = options.Format.UnmarshalText([]byte(text))
	case "column":
		options.Column = text
	case "layout":
		err = options.Layout.UnmarshalText([]byte(text))
	case "first":
		err = options.First.UnmarshalText([]byte(text))
	case "zero-based":
		var fromZero bool
		if fromZero, err = parseSwitch(text); fromZero {
			options.Style = notation.NumberFrom0
		}
	case "seed":
		if q.seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			err = fmt.Errorf("%.20q is not a whole number", text)
		}
	case "stream":
		q.stream, err = parseSwitch(text)
	case "level":
		if q.level, err = strconv.Atoi(text); err != nil || q.level < 0 || q.level > search.MaxHandicap {
			err = fmt.Errorf("%.20q is not from 0 to %d", text, search.MaxHandicap)
		}
	case "movetime":
		q.moveTime, err = timetext.Parse(text)
	}
	return err
}

func parseSwitch(text string) (bool, error) {
	on, err := strconv.ParseBool(text)
	if err != nil {
		return false, errors.New("use true or false")
	}
	return on, nil
}
