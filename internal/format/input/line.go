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
	"inarow/internal/format/pgn"
)

// isPlainRun reports whether a line is the commonest: digits that can only be moves.
func (o *Options) isPlainRun(text string) bool {
	return len(text) < o.Game.Size() && (o.Format == Auto || o.Format == Moves) && o.Column == "" && isDigits(text) &&
		(len(text) < o.Game.Width() || len(text) > 2*o.Game.Width() || !o.isLabels(text) && !allOf(text, "012"))
}

// parseLine reads a line that has no header above it: a position, and perhaps annotations.
func (o Options) parseLine(text string) Record {
	if strings.ContainsAny(text, "\t;,\"") {
		// Quotes, or two kinds of separator, show where the position ends.
		cells := splitCells(text, findSeparator(text))
		if len(cells) > 1 && (text[0] == '"' && len(cells[0]) > 1 || strings.ContainsFunc(cells[0], isSeparator) && !strings.Contains(cells[0], "/")) {
			r := o.parseCell(cells[0])
			r.annotate(annotationField, slices.DeleteFunc(cells[1:], func(cell string) bool { return cell == "" }))
			return r
		}
		if err := o.findOtherColumn(text, cells); err != nil {
			return Record{Text: text, Err: err}
		}
		text = strings.ReplaceAll(text, `"`, "")
	}
	words := splitWords(text)
	r, used, name := o.parseWords(words, false)
	// The position as given is the line up to its last word.
	end := 0
	for _, word := range words[:used] {
		end += strings.Index(text[end:], word) + len(word)
	}
	r.Text = text[:end]
	if r.annotate(name, words[used:]); r.Err == nil && used > 1 && (strings.Contains(r.Text, ",,") || strings.Contains(r.Text, ";;")) {
		r.Err = errors.New("a cell before the last move is empty")
	} else if r.Err == nil && used < len(words) && name == annotationField {
		if r.Err = o.accountFor(&r, text, words[used:]); r.Err != nil {
			r.Text = text
		}
	}
	return r
}

// findOtherColumn refuses a row whose first cell is a number, if a later one holds a longer position.
func (o Options) findOtherColumn(text string, cells []string) error {
	if !isDigits(cells[0]) || o.Format == Moves && isDigits(strings.Join(cells, "")) {
		return nil
	}
	for i, cell := range cells[1:] {
		if len(cell) <= len(cells[0]) || o.mayBeScore(cell) {
			continue
		}
		if other := o.parseCell(cell); other.Err == nil && (other.Position.Ply() > len(cells[0]) || cell == "startpos") {
			return o.doubt(excerpt(text), "give the position alone",
				reading{fmt.Sprintf("a row with the position %.20q", cell), fmt.Sprint("column ", i+2)},
				reading{"the position " + cells[0] + " and notes on it", "column 1"})
		}
	}
	return nil
}

// parseNumberedColumn reads a row of a table with no header.
func (o Options) parseNumberedColumn(raw string) Record {
	cells, at := splitCells(raw, findSeparator(raw)), o.columnNumber()-1
	if at >= len(cells) {
		return Record{Text: raw, Err: fmt.Errorf("the row has no column %d", at+1)}
	}
	r := o.parseCell(cells[at])
	for i, cell := range cells[:at] {
		r.Fields = append(r.Fields, Field{Name: fmt.Sprint("column", i+1), Text: cell})
	}
	r.annotate(annotationField, cells[at+1:])
	return r
}

// parseCell reads text that is all position.
func (o Options) parseCell(text string) (r Record) {
	o.Column = "" // it has served
	switch words := splitWords(text); {
	case len(words) == 0:
		r.Err = errors.New("the position is empty: write startpos for the empty board")
	case literalStart().MatchString(text) && !pgn.Begins(text):
		r = o.parseJSON([]byte(text))
	case strings.ContainsAny(text, "\r\n") || pgn.Begins(text):
		if o.Format == JSON || o.Format == CSV || o.Format == List {
			o.Format = Auto
		}
		r, r.Err = One(text, o)
		return r
	default:
		var used int
		if r, used, _ = o.parseWords(words, true); r.Err == nil && used < len(words) {
			r.Err = fmt.Errorf("%.20q follows the position", words[used])
		}
	}
	r.Text = text
	return r
}

// parseWords reads the position that words begin with. It returns how many words that took,
// and the name for those that are left. With whole set, none is meant to be left.
func (o Options) parseWords(words []string, whole bool) (r Record, used int, rest string) {
	if len(words) == 0 {
		return Record{Err: errors.New("the line holds no position")}, 0, annotationField
	}
	if cells := o.countCells(words); cells > 0 {
		r.setBoard(o.fromSeparateCells(words[:cells], words[cells:]))
		return r, cells, classField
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
		r.Start, r.Err = o.parseFEN(strings.Join(words[used:used+n], " "))
		used += n
	case o.Format == CFP || o.Format == Rows || o.Format == Columns || o.Format != Moves && o.isCellRun(first):
		r.setBoard(o.fromCellRun(first))
		return r, used + 1, annotationField
	default:
		used = o.parseMoveList(&r, words, used, whole)
		return r, used, annotationField
	}
	if r.Position = r.Start; r.Err == nil && used < len(words) && strings.EqualFold(words[used], "moves") {
		if used++; used < len(words) {
			used = o.parseMoveList(&r, words, used, whole)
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

// parseFEN lets o or y be the first player's stone, as on any other board.
func (o Options) parseFEN(text string) (board.Position, error) {
	rows, _, _ := strings.Cut(strings.ToLower(text), " ")
	rows, _, _ = strings.Cut(rows, "[")
	for _, c := range []coding{letters, colours} {
		if strings.ContainsAny(rows, c.stones) && c.secondIsFirst(rows, o.First) {
			text = strings.NewReplacer(c.stones[:1], c.stones[1:], c.stones[1:], c.stones[:1]).Replace(strings.ToLower(text))
		}
	}
	return notation.ParseFEN(o.Game, text)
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
		r.playOn(notation.Number, values.Get("pos")+values.Get("moves"))
	}
	return r
}
