package input

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"inarow/board"
	"inarow/board/notation"
)

func allOf(text, symbols string) bool { return text != "" && strings.Trim(text, symbols) == "" }

func isDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return text != ""
}

func isNumber(text string) bool { return allOf(text, "0123456789+-−.") }

// isMissingValue reports whether text begins with what a spreadsheet writes in a cell that failed.
func isMissingValue(text string) bool {
	return !isDigits(text[:1]) && slices.ContainsFunc([]string{"#N/A", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#DIV/0!", "N/A", "NAN", "NULL"},
		func(mark string) bool { return strings.HasPrefix(strings.ToUpper(text), mark) })
}

// parseLine reads a line that has no header above it: a position, and perhaps annotations.
func (o Options) parseLine(line string) Record {
	if len(line) > 2 && len(line) < o.Game.Size() && (o.Format == Auto || o.Format == Moves) && isDigits(line) {
		r, _, _ := o.parseMoveList(Record{Text: line, Start: o.Game.Start()}, []string{line}, 0, true) // the commonest line
		return r
	}
	// Quotes, or two kinds of separator, show where the position ends.
	if strings.ContainsAny(line, "\t;,\"") {
		if cells := splitCells(line, findSeparator(line)); len(cells) > 1 && (strings.ContainsFunc(cells[0], isSeparator) || line[0] == '"' && len(cells[0]) > 1) &&
			(line[0] == '"' || !strings.Contains(cells[0], "/")) {
			r := o.parseCell(cells[0])
			r.annotate(annotationField, slices.DeleteFunc(cells[1:], func(cell string) bool { return cell == "" }))
			return r
		}
		line = strings.ReplaceAll(line, `"`, "")
	}
	words := splitWords(line)
	r, used, name := o.parseWords(words, false)
	// The position as given is the line up to its last word.
	end := 0
	for _, word := range words[:used] {
		end += strings.Index(line[end:], word) + len(word)
	}
	r.Text = line[:end]
	if r.annotate(name, words[used:]); r.Err == nil && used > 1 && (strings.Contains(r.Text, ",,") || strings.Contains(r.Text, ";;")) {
		r.Err = errors.New("a cell before the last move is empty")
	}
	return r
}

// parseCell reads text that is all position.
func (o Options) parseCell(text string) (r Record) {
	switch words := splitWords(text); {
	case len(words) == 0:
		r.Err = errors.New("the position is empty: write startpos for the empty board")
	case text[0] == '[' || text[0] == '{':
		r = o.parseJSON([]byte(text))
	default:
		var used int
		if r, used, _ = o.parseWords(words, true); r.Err == nil && used < len(words) {
			r.Err = fmt.Errorf("%.20q follows the position", words[used])
		}
	}
	r.Text = text
	return r
}

func (r *Record) annotate(name string, words []string) {
	if len(words) > 0 {
		r.Fields = append(r.Fields, Field{Name: name, Text: strings.Join(words, " ")})
	}
}

// parseWords reads the position that words begin with. It returns how many words that took,
// and the name for those that are left. With whole set, none is meant to be left.
func (o Options) parseWords(words []string, whole bool) (r Record, used int, rest string) {
	if len(words) == 0 {
		return Record{Err: errors.New("the line holds no position")}, 0, annotationField
	}
	if cells := countCells(words); o.Format != Moves && (cells >= o.Game.Size() && o.Game.Width() > 3 || cells == 9 && !isDigits(words[0])) ||
		(o.Format == Rows || o.Format == Columns) && cells > 1 {
		r, used = o.parseSeparateCells(words, cells)
		return r, used, classField
	}
	for used < len(words)-1 && (strings.EqualFold(words[used], "position") || strings.EqualFold(words[used], "fen")) {
		used++
	}
	r.Start = o.Game.Start()
	switch first := words[used]; {
	case isMissingValue(first):
		return Record{Err: fmt.Errorf("%.20q marks a missing value", first)}, len(words), annotationField
	case strings.Contains(first, "://") || strings.Contains(first, "pos="):
		return o.parseLink(first), used + 1, annotationField
	case strings.EqualFold(first, "startpos"):
		used++
	case o.Format == FEN || o.Format != Moves && strings.Contains(first, "/"):
		n := fenLength(words[used:])
		r.Start, r.Err = notation.ParseFEN(o.Game, strings.Join(words[used:used+n], " "))
		used += n
	case o.Format == CFP || o.Format == Rows || o.Format == Columns || o.Format != Moves && o.isCellRun(first):
		r.setBoard(o.parseCellRun(first))
		return r, used + 1, annotationField
	default:
		return o.parseMoveList(r, words, used, whole)
	}
	if r.Position = r.Start; r.Err == nil && used < len(words) && strings.EqualFold(words[used], "moves") {
		if used++; used < len(words) {
			return o.parseMoveList(r, words, used, whole)
		}
	}
	return r, used, annotationField
}

// fenLength returns how many words are the FEN: rows, side, two dashes and two counters.
// A single number after them is a score.
func fenLength(words []string) int {
	n := 1
	if n < len(words) && len(words[n]) == 1 && !isNumber(words[n]) {
		n++
	}
	for n < min(len(words), 4) && words[n] == "-" {
		n++
	}
	if n > 1 && n+1 < len(words) && isDigits(words[n]) && isDigits(words[n+1]) {
		n += 2
	}
	return n
}

// parseLink reads the moves of a link such as gamesolver.org's, which always count from 1.
func (o Options) parseLink(link string) (r Record) {
	_, query, _ := strings.Cut(strings.Replace(link, "#", "?", 1), "?")
	values, _ := url.ParseQuery(strings.ReplaceAll(cmp.Or(query, link), "?", "&"))
	g := o.Game
	if values.Has("game") {
		if g, r.Err = board.ParseGame(values.Get("game")); r.Err != nil {
			return r
		}
	}
	if r.Start = g.Start(); !values.Has("pos") && !values.Has("moves") {
		r.Err = errors.New("the link has no pos= or moves=")
	} else if values.Has("fen") {
		r.Start, r.Err = notation.ParseFEN(g, values.Get("fen"))
	}
	if r.Err == nil {
		r.Position, r.Moves, r.Err = notation.Number.ParseMoves(r.Start, values.Get("pos")+values.Get("moves"))
	}
	return r
}

// parseMoveList plays the moves in words, from the given one on.
func (o Options) parseMoveList(r Record, words []string, from int, whole bool) (Record, int, string) {
	moves := words[from:]
	if !whole {
		var n int
		if n, r.Err = o.countMoves(moves); r.Err != nil {
			return r, len(words), annotationField
		}
		moves = moves[:n]
	}
	// Spreadsheets mark a run of digits as text, or else take it for a number.
	text := strings.TrimSuffix(strings.TrimLeft(strings.Join(moves, " "), "'="), ".0")
	r.Position, r.Moves, r.Err = o.Style.ParseMoves(r.Start, text)
	switch {
	case r.Err == nil:
	case strings.Contains(strings.ToUpper(text), "E+"):
		r.Err = fmt.Errorf("%.30q is a move list that a spreadsheet has rounded: format the column as text", text)
	case errors.Is(r.Err, notation.ErrColumnZero):
		r.Err = fmt.Errorf("%w; give --zero-based if they count from 0", r.Err)
	}
	return r, from + len(moves), annotationField
}

// ErrMovesOrScore refuses digits that stand apart, of which the last may be a score.
var ErrMovesOrScore = errors.New("could be moves, or moves and a score: give --input moves for the first, or --check for the second")

// countMoves returns how many of the words are moves, and not annotations.
func (o Options) countMoves(words []string) (int, error) {
	first := strings.TrimLeft(words[0], "'=")
	isColumn := func(word string) bool {
		return isDigits(word) && (len(word) == 1 || len(word) == 2 && o.Game.Width() >= 10 && word[0] == '1' && int(word[1]-'0') <= o.Game.Width()-10)
	}
	if first == "" || !isDigits(first[:1]) { // letters or squares, up to the first number
		return 1 + slices.IndexFunc(append(slices.Clip(words[1:]), "0"), isNumber), nil
	}
	if !isColumn(first) { // a run of digits
		return 1, nil
	}
	n := slices.IndexFunc(words, func(word string) bool { return isNumber(word) && !isDigits(word[:1]) })
	switch {
	case n > 0: // a signed number is no move
		return n, nil
	case o.Scored && len(words) > 1:
		return len(words) - 1, nil
	case o.Format == Moves:
	case len(words) == 2 && o.Game.Width() < 10 && (words[1] != "0" || o.Style == notation.NumberFrom0), slices.ContainsFunc(words, func(word string) bool { return isDigits(word) && !isColumn(word) }):
		return 0, fmt.Errorf("%.40q %w", strings.Join(words, " "), ErrMovesOrScore)
	}
	return len(words), nil
}
