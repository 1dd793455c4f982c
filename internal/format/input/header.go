package input

import (
	"slices"
	"strconv"
	"strings"

	"inarow/board"
	"inarow/board/notation"
)

// A header is the first row of a table.
type header struct {
	names     []string
	separator rune
	// position is the column that holds it. A board with a column for each cell takes so many.
	position, cells int
	squares         []board.Square // of those cells, if their names say
	doubted         bool
	numbered        bool // the user has named the position's column by its number
}

// takesHeading takes in a header, and passes over a title that stands above one.
func (r *Reader) takesHeading(l line) bool {
	const titleLines = 10
	o := r.options
	if l.text[0] == '@' && r.takesARFF(l.text) {
		return true
	} else if r.begun || o.Format == JSON || r.refused > titleLines {
		return false
	} else if strings.HasPrefix(strings.ToLower(l.text), "sep=") {
		return true
	}
	isPosition := func(text string) bool {
		if o.columnNumber() > 0 {
			return o.parseNumberedColumn(text).Err == nil
		}
		return o.Column == "" && o.parseLine(withoutComment(text)).Err == nil
	}
	// Digits are a position that is wrong or in doubt, and its writer may be waiting.
	if isPosition(l.text) || o.Column == "" && allOf(l.text, "0123456789 ,;\t") {
		return false
	}
	// A title may hold a word such as "position" too, so the lowest candidate is the header.
	own := o.parseHeader(l.raw)
	for i := range titleLines {
		next := line{}
		if own != nil { // no answer is owed yet
			next = r.in.peek(i)
		} else {
			next = r.in.glance(i, patience)
		}
		if next.err != nil || next.text != "" && (isPosition(next.text) || own != nil && own.holdsPosition(o, next.raw)) {
			break
		} else if next.text != "" && o.parseHeader(next.raw) != nil {
			return true
		} else if own != nil && len(own.names) > 1 && len(splitCells(next.raw, own.separator)) == len(own.names) && strings.ContainsAny(next.text, "0123456789") {
			break
		}
	}
	r.header = own
	return own != nil
}

// takesARFF makes a header of the lines that begin such a file.
func (r *Reader) takesARFF(text string) bool {
	words := append(strings.Fields(text), "")
	switch strings.ToLower(words[0]) {
	case "@relation":
		r.attributes = []string{}
	case "@attribute":
		r.attributes = append(r.attributes, strings.Trim(words[1], `'"`))
	case "@data":
		r.header = r.options.parseHeader(strings.Join(r.attributes, ","))
	default:
		return false
	}
	return true
}

// parseHeader returns nil unless the line names a column of positions, or one for each cell.
func (o Options) parseHeader(raw string) *header {
	h := &header{separator: findSeparator(raw)}
	h.names = splitCells(raw, h.separator)
	fields := make([]Field, len(h.names))
	for i, name := range h.names {
		fields[i].Name = name
	}
	places := o.findColumns(fields)
	if at := o.columnNumber() - 1; places == nil && at >= 0 && at < len(fields) && !slices.ContainsFunc(h.names, isNumber) {
		places, h.numbered = []int{at}, true
	}
	switch hasDigits := strings.ContainsAny(raw, "0123456789"); {
	case o.Column == "" && (places == nil || fields[places[0]].is("game")) && h.findCells(o.Game):
	case places == nil, h.separator == ' ' && hasDigits, o.columnNumber() > 0 && o.parseNumberedColumn(raw).Err == nil:
		return nil
	default:
		h.position = places[0]
	}
	return h
}

var numberedName = pattern(`^(\D*)(\d+)$`)

// findCells looks for a column for each cell: by their squares, by their numbers, or as all but a class.
func (h *header) findCells(g *board.Game) bool {
	for _, size := range []int{g.Size(), 9} {
		for from := 0; from+size <= len(h.names); from++ {
			names := h.names[from : from+size]
			if h.squares = squaresNamed(g, names); h.squares != nil || isSeries(names) && (size > 9 || len(h.names) <= 10) {
				h.position, h.cells = from, size
				break
			}
		}
		last := strings.ToLower(h.names[len(h.names)-1])
		if len(h.names) == size+1 && h.position == 0 && stoneOf(h.names[0]) == 0 &&
			slices.Contains([]string{"class", "target", "label", "result", "outcome", "winner", "v10"}, last) {
			h.cells, h.names[size] = size, classField
		}
		if h.cells > 0 {
			return true
		}
	}
	return false
}

func squaresNamed(g *board.Game, names []string) (squares []board.Square) {
	byName := map[string]board.Square{}
	for i := range g.Size() * min(len(names)/g.Size(), 1) {
		square := g.Square(i%g.Width(), i/g.Width())
		byName[notation.Square.Move(g, square)] = square
	}
	for _, name := range names {
		square, ok := byName[strings.ToLower(name)]
		if delete(byName, strings.ToLower(name)); !ok {
			return nil
		}
		squares = append(squares, square)
	}
	return squares
}

// isSeries reports whether names are one word with rising numbers, from 0 or 1.
func isSeries(names []string) bool {
	first := numberedName().FindStringSubmatch(names[0])
	if first == nil {
		return false
	}
	start, _ := strconv.Atoi(first[2])
	for i, name := range names {
		parts := numberedName().FindStringSubmatch(name)
		if parts == nil || parts[1] != first[1] || strings.TrimLeft(parts[2], "0") != strings.TrimLeft(strconv.Itoa(start+i), "0") {
			return false
		}
	}
	return start <= 1 && (first[1] != "" || len(names) > 9)
}

func (h *header) holdsPosition(o Options, raw string) bool {
	return h.parseRow(o, raw, splitCells(raw, h.separator), true).Err == nil
}

// isHeaderDespiteHash is for a first column that is named #.
func (o Options) isHeaderDespiteHash(raw string) bool {
	h := o.parseHeader(raw)
	return h != nil && h.separator != ' ' && h.names[0] == "#"
}

// isRowDespiteHash is for ids such as #1.
func (h *header) isRowDespiteHash(o Options, raw string) bool {
	cells := splitCells(raw, h.separator)
	if h.position == 0 || !strings.HasPrefix(strings.TrimLeft(raw, " "), "#") {
		return h.position > 0
	}
	return len(cells) == len(h.names) && !strings.HasPrefix(cells[0], "# ") && (cells[0] != "#" || h.separator != ' ') &&
		(isDigits(cells[h.position]) || h.holdsPosition(o, raw))
}
