package input

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"inarow/internal/format/textfile"
)

// findSeparator returns the separator that a line has outside quotes, the most telling first.
func findSeparator(text string) rune {
	var outside strings.Builder
	for i, part := range strings.Split(text, `"`) {
		if i%2 == 0 {
			outside.WriteString(part)
		}
	}
	for _, separator := range "\t;,|" {
		if strings.ContainsRune(outside.String(), separator) {
			return separator
		}
	}
	return ' '
}

func splitCells(text string, separator rune) []string {
	cells := strings.Split(text, string(separator))
	if strings.Contains(text, `"`) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
		cells, _ = reader.Read() // with lazy quotes, one record cannot fail
	} else if separator == ' ' {
		cells = strings.Fields(text)
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	if len(cells) == 0 {
		return []string{""}
	}
	return cells
}

// readRow reads a row under the header. A quoted cell may go on over more lines. If it is not
// closed as a cell is, only its first line is refused.
func (r *Reader) readRow(first line, record *Record) (found bool) {
	const maxLines = 100
	h, text, more := r.header, first.raw, 0
	for open := endsInsideQuotes(text, h.separator); open; more++ {
		next := r.in.peek(more)
		if next.err != nil || more == maxLines || len(text) > textfile.MaxLineBytes || !continuesCell(next.raw, h.separator) {
			*record = Record{Text: first.text, Err: errors.New("a quote is never closed")}
			return true
		}
		text, open = text+"\n"+next.raw, endsInsideQuotes(`"`+next.raw, h.separator)
	}
	r.in.drop(more)
	if r.attributes != nil {
		text = strings.ReplaceAll(text, "'", `"`)
	}
	cells := splitCells(text, h.separator)
	if last := len(cells) - 1; slices.Equal(cells, h.names) || h.cells > 0 && slices.Equal(cells[:last], h.names[:len(h.names)-1]) ||
		h.separator == '|' && allOf(first.text, "|-: ") {
		return false // the header of a joined file, or the rule of a table in Markdown
	}
	*record = h.parseRow(r.options, text, cells, false)
	return true
}

// parseRow changes nothing in a trial.
func (h *header) parseRow(o Options, text string, cells []string, trial bool) (r Record) {
	for len(cells) > len(h.names) && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	switch {
	case len(h.names) == 1 && len(cells) > 1:
		o.Column = ""
		return o.parseLine(strings.TrimSpace(text))
	case h.position > 0 && slices.Contains([]string{"total", "totals", "sum", "grand total"}, strings.ToLower(strings.TrimSuffix(cells[0], ":"))):
		return Record{Text: text, Err: errors.New("the row is a total, not a position")}
	case len(cells) > len(h.names) || len(cells) < h.position+max(h.cells, 1):
		return Record{Text: text, Err: fmt.Errorf("the row has %d cells, and the header %d", len(cells), len(h.names))}
	}
	cells = append(cells, make([]string, len(h.names)-len(cells))...)
	fields := make([]Field, 0, len(h.names)-h.cells)
	for i, name := range h.names {
		if (i < h.position || i >= h.position+h.cells) && (name != "" || cells[i] != "") {
			if name == "" {
				name = fmt.Sprint("column", i+1)
			}
			fields = append(fields, Field{Name: name, Text: cells[i]})
		}
	}
	if h.cells > 0 {
		r = h.parseCells(o, cells)
		r.Fields = fields
		return r
	}
	if o.Game, r.Err = namedGame(fields, o.Game); r.Err != nil {
		return Record{Text: text, Fields: fields, Err: r.Err}
	}
	if h.numbered {
		o.Column = h.names[h.position]
	}
	r, inDoubt := o.parseFields(fields, h.doubted)
	h.doubted = h.doubted || inDoubt && !trial
	return r
}

// parseCells reads a board that has a column for each cell.
func (h *header) parseCells(o Options, row []string) (r Record) {
	words := row[h.position:][:h.cells]
	r.Text = strings.Join(words, string(h.separator))
	if len(stonesOf(words)) < len(words) {
		r.Err = errNoCoding
		return r
	}
	if h.squares != nil {
		byRows := make([]string, len(words))
		for i, square := range h.squares {
			byRows[(o.Game.Height()-1-o.Game.Row(square))*o.Game.Width()+o.Game.Column(square)] = words[i]
		}
		words, o.Format, o.Layout = byRows, Rows, ""
	}
	if o.Format == CSV {
		o.Format = Auto
	}
	r.setBoard(o.fromSeparateCells(words, row[h.position+h.cells:]))
	return r
}

// endsInsideQuotes ignores a quote in the middle of a cell, such as an inch mark.
func endsInsideQuotes(text string, separator rune) (inside bool) {
	canOpen := true
	for _, c := range text {
		if c == '"' && (inside || canOpen) {
			inside, canOpen = !inside, true
		} else {
			canOpen = c == separator || canOpen && c == ' '
		}
	}
	return inside
}

// continuesCell reports whether a line can be part of a quoted cell: a quote that closes it ends the cell.
func continuesCell(text string, separator rune) bool {
	_, after, closes := strings.Cut(strings.ReplaceAll(text, `""`, ""), `"`)
	trimmed := strings.TrimLeft(after, " ")
	return !closes || trimmed == "" || rune(after[0]) == separator || rune(trimmed[0]) == separator
}
