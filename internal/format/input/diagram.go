package input

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"inarow/board"
	"inarow/board/notation"
)

// A diagramRow is one line of a drawn board.
type diagramRow struct {
	cells string
	kind  rowKind
}

type rowKind int

const (
	notARow rowKind = iota
	drawn           // it can be nothing else
	numbers         // it may also be moves
)

func isRowLabel(text string) bool {
	text = strings.TrimSpace(text)
	return text == "" || len(text) <= 2 && isDigits(text)
}

// diagramRow reads cells between bars, where a blank one is empty, or else symbols.
func (o Options) diagramRow(text string) diagramRow {
	text, width := strings.NewReplacer("│", "|", "║", "|", "\ufe0f", "").Replace(text), o.Game.Width()
	plain := notation.DiagramRow(text)
	if parts := strings.Split(text, "|"); len(parts) >= 3 && len(plain) != width {
		last := len(parts) - 1
		framed := len(parts) != width && last > 3 && isRowLabel(parts[0]) && isRowLabel(parts[last])
		if framed {
			parts = parts[1:last]
		}
		if cells := stonesOf(parts); len(cells) == len(parts) && !strings.Contains(text, "b") {
			if !framed && allOf(cells, "012m") {
				return diagramRow{cells, numbers}
			}
			return diagramRow{cells, drawn}
		}
	}
	if plain != nil {
		symbols := make([]byte, len(plain))
		for i, cell := range plain {
			symbols[i] = ".xo"[cell]
		}
		return diagramRow{string(symbols), drawn}
	}
	words := splitWords(text)
	if len(words) == 1 {
		words = strings.Split(words[0], "")
	}
	switch cells := stonesOf(words); {
	case len(cells) != len(words) || len(cells) != width || strings.ContainsAny(text, "bB"):
		return diagramRow{}
	case allOf(cells, "012m") && !strings.HasPrefix(text, "|"):
		return diagramRow{cells, numbers}
	default:
		return diagramRow{cells, drawn}
	}
}

// isRule reports whether a line can only be a diagram's border.
func (o Options) isRule(text string) bool {
	if !allOf(text, "-_=+|: \t─━═│║┼┬┴├┤┌┐└┘") {
		return false
	}
	cells := len(o.diagramRow(text).cells)
	return cells != o.Game.Width() && (cells != 3 || !allOf(text, "|│ "))
}

// isLabels reports whether a line names the columns in order.
func (o *Options) isLabels(text string) bool {
	if first := strings.TrimLeft(text, "| "); first == "" || !strings.Contains("01aA", first[:1]) {
		return false
	}
	text = strings.ToLower(strings.Join(splitWords(text), ""))
	if !strings.HasPrefix(text, "abc") && !strings.HasPrefix(text, "012") && !strings.HasPrefix(text, "123") {
		return false
	}
	var letters, from0, from1 string
	for column := range o.Game.Width() {
		letters, from0, from1 = letters+string(rune('a'+column)), from0+strconv.Itoa(column), from1+strconv.Itoa(column+1)
	}
	return text == letters || text == from0 || text == from1
}

// beginsDiagram is given a line, and the place of the next among those ahead. Bare numbers begin
// one if they are no game, and the rest of a board follows.
func (r *Reader) beginsDiagram(l line, next int) bool {
	o := r.options
	if l.text == "" || strings.ContainsAny(l.text[min(3, len(l.text)):max(len(l.text)-2, min(3, len(l.text)))], "3456789/") {
		return false // most lines of other formats end here
	}
	row := o.diagramRow(l.text)
	if row.kind == drawn {
		return len(row.cells) >= 3 && len(row.cells) < o.Game.Size() && !o.isTicTacToe(row.cells) && !o.isRule(l.text)
	}
	if row.kind == notARow || len(row.cells) != o.Game.Width() || !strings.ContainsAny(row.cells, "0m") || o.isGame([]string{l.text}) {
		return false
	}
	for i := range o.Game.Height() - 1 {
		if below := r.in.glance(next+i, patience); len(o.diagramRow(below.text).cells) != o.Game.Width() {
			return false
		}
	}
	return true
}

// isBorderAbove tells the column labels over a diagram from a game of one stone in each column.
func (r *Reader) isBorderAbove(l line) bool {
	o := &r.options
	if o.isRule(l.text) {
		return true
	} else if !o.isLabels(l.text) || o.Game.Width() == 3 && o.diagramRow(l.text).kind != notARow {
		return false
	}
	wait := patience
	if isDigits(l.text) { // that is how programs write games
		wait /= 10
	}
	next, at := r.in.glance(0, wait), 1
	if o.isRule(next.text) {
		next, at = r.in.peek(1), 2
	}
	return r.beginsDiagram(next, at)
}

// isBorderBelow reports whether a line just after a diagram is part of it, and not the top of another.
func (r *Reader) isBorderBelow(l line) bool {
	o := &r.options
	return o.isLabels(l.text) && (o.Game.Width() > 3 || o.diagramRow(l.text).kind == notARow) || o.isRule(l.text) ||
		mayBeRule(l.text) && !r.beginsDiagram(r.in.peek(0), 1)
}

// mayBeRule is true of dashes, which may be empty cells or a border. Only the number of rows can tell.
func mayBeRule(text string) bool { return allOf(text, "-_| \t") && strings.ContainsAny(text, "-_") }

// readDiagram reads the rows of a diagram, from its first.
func (r *Reader) readDiagram(first line) (record Record) {
	o, top := r.options, r.options.diagramRow(first.text)
	if o.isTicTacToe(strings.Repeat(top.cells, 3)) && o.Game.Width() != 3 {
		o.Game = board.TicTacToe()
	}
	g, rows := o.Game, []string{first.text}
	for len(rows) < g.Height() || mayBeRule(rows[0]) && len(rows) < g.Height()+2 {
		next := line{}
		if len(rows) < g.Height() {
			next = r.in.peek(0)
		} else {
			next = r.in.glance(0, patience)
		}
		row, rule := o.diagramRow(next.text), o.isRule(next.text)
		if !rule && (len(row.cells) < 3 || len(row.cells) >= g.Size() || row.kind == numbers && top.kind != numbers) {
			break
		}
		if r.in.drop(1); !rule {
			rows = append(rows, next.text)
		}
	}
	r.afterDiagram = true
	rows = withoutRules(rows, g)
	record.Text = strings.Join(rows, "/")
	cells := ""
	for _, text := range rows {
		row := o.diagramRow(text).cells
		if cells += row; len(rows) != g.Height() || len(row) != g.Width() {
			record.Err = fmt.Errorf("a diagram of %v has %d rows of %d cells, and this has %d rows, one of them of %d", g, g.Height(), g.Width(), len(rows), len(row))
			return record
		}
	}
	if o.Format = Rows; o.Layout != "bottom-up" && o.Layout != "pgx" && o.Layout != "alphazero" {
		o.Layout = ""
	}
	if record.setBoard(o.fromArray(array{shape: []int{g.Height(), g.Width()}, cells: cells})); record.Err == nil {
		record.Text = notation.FEN(record.Position)
	}
	return record
}

// withoutRules drops the rows of dashes that are borders.
func withoutRules(rows []string, g *board.Game) []string {
	if slices.ContainsFunc(rows, func(row string) bool { return strings.ContainsAny(row, ".0") }) {
		rows = slices.DeleteFunc(rows, mayBeRule)
	}
	if last := len(rows) - 1; last >= g.Height() && mayBeRule(rows[last]) && (g.Gravity() || last > g.Height()) {
		rows = rows[:last]
	}
	if last := len(rows) - 1; last >= g.Height() && !mayBeRule(rows[last]) {
		rows = rows[1:]
	}
	return rows
}
