// Package opening reads and generates the positions from which a match's games start.
package opening

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"inarow/board"
	"inarow/board/notation"
	"inarow/internal/textfile"
)

// MaxOpenings is the most that a file may hold or a generator be asked for.
const MaxOpenings = 5_000_000

// An Opening is a board, usually the empty one, and the moves that are played from it.
type Opening struct {
	Start board.Position
	Moves []board.Square
}

// Position returns where the engines take over.
func (o Opening) Position() board.Position {
	p := o.Start
	for _, move := range o.Moves {
		p = p.Play(move)
	}
	return p
}

// Read reads a move list or a FEN from each line. An error names its line.
// The style only says whether digits count from 0.
func Read(r io.Reader, g *board.Game, style notation.Style) (openings []Opening, err error) {
	for lines := textfile.NewLines(r); ; {
		line, err := lines.Next()
		if err == io.EOF && len(openings) == 0 {
			return nil, errors.New("it holds no opening")
		} else if err == io.EOF {
			return openings, nil
		} else if err != nil && !errors.Is(err, textfile.ErrLongLine) {
			return nil, err
		}
		if line = withoutComment(line); strings.TrimFunc(line, isSeparator) != "" {
			var o Opening
			o, err = parse(line, g, style)
			openings = append(openings, o)
		}
		if len(openings) > MaxOpenings {
			err = fmt.Errorf("more than %d openings", MaxOpenings)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", lines.Number(), err)
		}
	}
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;|"`, r) }

// withoutComment wants a space before the #, so that a spreadsheet's #N/A does not cut a list short.
func withoutComment(line string) string {
	line, _, _ = strings.Cut(" "+strings.ReplaceAll(line, "\t", " "), " #")
	return line
}

// hasEmptyCell reports whether a move may be missing from a row of a table.
func hasEmptyCell(line string) bool {
	cells := strings.Split(strings.ReplaceAll(strings.TrimRightFunc(line, isSeparator), ";", ","), ",")
	return slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimFunc(cell, isSeparator) == "" })
}

func parse(line string, g *board.Game, style notation.Style) (o Opening, err error) {
	o.Start = g.Start()
	fields := strings.FieldsFunc(line, isSeparator)
	if strings.Contains(fields[0], "/") {
		// All that follows the side to move is counters or EPD operations.
		if fields = fields[:min(len(fields), 2)]; isScore(fields[len(fields)-1], g) {
			fields = fields[:1]
		}
		o.Start, err = notation.ParseFEN(g, strings.Join(fields, " "))
	} else if hasEmptyCell(line) {
		return o, errors.New("a cell before the last move is empty")
	} else if fields, err = withoutScore(fields, g); err == nil && (len(fields) > 1 || !strings.EqualFold(fields[0], "startpos")) {
		_, o.Moves, err = style.ParseMoves(o.Start, strings.Join(fields, " "))
	}
	switch {
	case errors.Is(err, notation.ErrColumnZero):
		return o, fmt.Errorf("%w; if this file counts from 0, give --zero-based; if the 0 is a score, put a space and # before it", err)
	case err == nil && o.Position().Over():
		return o, errors.New("the game is already over")
	}
	return o, err
}

// withoutScore drops a score, and what follows it, from the end of a move list.
func withoutScore(fields []string, g *board.Game) ([]string, error) {
	if len(fields) == 1 {
		return fields, nil
	}
	first, last := fields[0], fields[len(fields)-1]
	column, _ := strconv.Atoi(first)
	switch inDigits := strings.Trim(first, "0123456789") == ""; {
	case inDigits && len(first) > 1 && (column < 10 || column > g.Width()):
		if !isScore(fields[1], g) {
			return nil, fmt.Errorf("%.20q follows a run of moves, and is not a score", fields[1])
		}
		return fields[:1], nil
	case isScore(last, g) && (!inDigits || last[0] == '-' || last[0] == '+'):
		return fields[:len(fields)-1], nil
	case len(fields) == 2 && isScore(last, g) && g.Width() < 10:
		return nil, fmt.Errorf("%q may be two moves or a move and a score: write %q or %q", first+" "+last, first+last, first+" # "+last)
	}
	return fields, nil
}

func isScore(field string, g *board.Game) bool {
	score, err := strconv.Atoi(field)
	return err == nil && -g.WinScore(1) <= score && score <= g.WinScore(1)
}
