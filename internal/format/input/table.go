package input

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A header is the first row of a CSV or TSV.
type header struct {
	names     []string
	separator rune
	position  int // the column that holds it
}

// positionNames are the usual names of a position's column, likeliest first.
var positionNames = []string{"position", "board", "fen", "moves", "pos", "sequence", "move list", "move_list", "link", "url", "game"}

// findColumn returns the index of the position's column or key, or -1.
func (o Options) findColumn(names []string) int {
	wanted := positionNames
	if o.Column != "" {
		wanted = []string{o.Column}
	}
	for _, want := range wanted {
		if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), want) }); i >= 0 {
			return i
		}
	}
	return -1
}

// findSeparator returns the separator that a line has outside quotes, the most telling first.
func findSeparator(line string) rune {
	var outside strings.Builder
	for i, part := range strings.Split(line, `"`) {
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

func splitCells(line string, separator rune) []string {
	cells := strings.Split(line, string(separator))
	if strings.Contains(line, `"`) {
		reader := csv.NewReader(strings.NewReader(line))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
		cells, _ = reader.Read() // with lazy quotes, one record cannot fail
	} else if separator == ' ' {
		cells = strings.Fields(line)
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

// parseHeader returns nil unless the line names a column of positions.
func (o Options) parseHeader(line string) *header {
	h := &header{separator: findSeparator(line)}
	h.names = splitCells(line, h.separator)
	if h.position = o.findColumn(h.names); h.position < 0 || h.separator == ' ' && slices.ContainsFunc(h.names, func(name string) bool { return strings.ContainsAny(name, "0123456789") }) {
		return nil
	}
	return h
}

// isDataSetHeader reports whether a line names each cell of a board, and then a class.
func (o Options) isDataSetHeader(line string) bool {
	names := splitCells(line, findSeparator(line))
	last := strings.ToLower(names[len(names)-1])
	return (len(names) == o.Game.Size()+1 || len(names) == 10) && countCells(names) == 0 &&
		slices.Contains([]string{"class", "target", "label", "result", "outcome", "winner", "v10"}, last)
}

// readRow reads a row under the header. A quoted cell may go on over more lines.
func (r *Reader) readRow(line string) (Record, error) {
	const maxLines = 100
	h := r.header
	for i := 0; i < maxLines && endsInsideQuotes(line, h.separator); i++ {
		next, err := r.nextLine()
		if err != nil {
			return Record{Text: line, Err: errors.New("a quote is never closed")}, ignoreEnd(err)
		}
		line += "\n" + next
	}
	cells := splitCells(line, h.separator)
	for len(cells) > len(h.names) && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	switch {
	case len(h.names) == 1 && len(cells) > 1:
		return r.options.parseLine(strings.TrimSpace(line)), nil
	case h.position > 0 && slices.Contains([]string{"total", "totals", "sum", "grand total"}, strings.ToLower(strings.TrimSuffix(cells[0], ":"))):
		return Record{Text: line, Err: errors.New("the row is a total, not a position")}, nil
	case len(cells) > len(h.names) || len(cells) <= h.position:
		return Record{Text: line, Err: fmt.Errorf("the row has %d cells, and the header %d", len(cells), len(h.names))}, nil
	}
	record := r.options.parseCell(cells[h.position])
	cells = append(cells, make([]string, len(h.names)-len(cells))...)
	for i, name := range h.names {
		if i != h.position && (name != "" || cells[i] != "") {
			record.Fields = append(record.Fields, Field{Name: cmp.Or(name, fmt.Sprint("column", i+1)), Text: cells[i]})
		}
	}
	return record, nil
}

// endsInsideQuotes ignores a quote in the middle of a cell, such as an inch mark.
func endsInsideQuotes(line string, separator rune) (inside bool) {
	canOpen := true
	for _, c := range line {
		if c == '"' && (inside || canOpen) {
			inside, canOpen = !inside, true
		} else {
			canOpen = c == separator || canOpen && c == ' '
		}
	}
	return inside
}
