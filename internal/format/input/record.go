// Package input reads positions and games in every form that docs/formats.md lists.
package input

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"inarow/board"
	"inarow/board/notation"
)

// A Format is a way to read the input. The zero Format recognises each line by itself.
type Format string

// The formats that --input names.
const (
	Auto    Format = ""
	Moves   Format = "moves"
	FEN     Format = "fen"
	JSON    Format = "json"
	CFP     Format = "cfp"
	Rows    Format = "rows"    // cells by rows from the top left: ConnectX, tic-tac-toe.data
	Columns Format = "columns" // cells by columns from the bottom left: connect-4.data
	Diagram Format = "diagram"
	CSV     Format = "csv"
	PGN     Format = "pgn"
)

// UnmarshalText reads a format's name, or that of the data that it is known from.
func (f *Format) UnmarshalText(text []byte) error {
	name := strings.ToLower(string(text))
	aliases := map[string]Format{
		"auto": Auto, "jsonl": JSON, "connectx": JSON, "tsv": CSV, "connect-4.data": Columns, "tic-tac-toe.data": Rows,
	}
	if format, ok := aliases[name]; ok {
		*f = format
	} else if *f = Format(name); !slices.Contains([]Format{Moves, FEN, JSON, CFP, Rows, Columns, Diagram, CSV, PGN}, *f) {
		return fmt.Errorf("unknown format %.20q: use auto, moves, fen, json, cfp, rows, columns, diagram, csv or pgn", name)
	}
	return nil
}

// Options say how to read.
type Options struct {
	Game   *board.Game    // unless the input names its own
	Style  notation.Style // Number or NumberFrom0
	Format Format
	Column string // the name of the column or key that holds the position
	Scored bool   // each line ends in a known score
}

// A Record is one position, or the reason that it was refused.
type Record struct {
	Line int    // where it begins, counted from 1
	Text string // the position as given
	Err  error

	Position board.Position
	// Start and Moves are how the position arose. A board with no history is its own start.
	Start board.Position
	Moves []board.Square

	Fields []Field // whatever else came with it
}

// A Field is another column or key of the input.
type Field struct {
	Name string
	Text string
	JSON json.RawMessage // if it came as JSON
}

// The names of fields that the input leaves unnamed.
const (
	annotationField = "annotation"
	classField      = "class"
)

func (r *Record) setBoard(p board.Position, err error) { r.Position, r.Start, r.Err = p, p, err }

// Field returns the text of the first of the named fields that the record has, in any letter case.
func (r *Record) Field(names ...string) (text string, ok bool) {
	for _, name := range names {
		for _, f := range r.Fields {
			if strings.EqualFold(strings.TrimSpace(f.Name), name) {
				return f.Text, true
			}
		}
	}
	return "", false
}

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
	k.Outcomes = map[string][]int{"win": {first}, "positive": {first}, "draw": {0}, "loss": {-first}, "negative": {0, -first}}[strings.ToLower(class)]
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

func isSeparator(r rune) bool {
	return r == ',' || r == ';' || r == '|' || (r < '0' || r > 'z') && unicode.IsSpace(r)
}

func splitWords(text string) []string { return strings.FieldsFunc(text, isSeparator) }
