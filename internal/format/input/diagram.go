package input

import (
	"fmt"
	"slices"
	"strings"

	"inarow/board/notation"
)

// isRule reports whether a line can only be a diagram's border.
func (o Options) isRule(line string) bool {
	return !isDigits(line) && allOf(line, "-_=+|: \t─━│┼┬┴├┤┌┐└┘") && len(notation.DiagramRow(line)) != o.Game.Width()
}

// isLabels reports whether a line names the columns in order.
func (o Options) isLabels(line string) bool {
	if len(line) > 2*o.Game.Width() && isDigits(line) {
		return false
	}
	text := strings.ToLower(strings.Join(splitWords(line), ""))
	if !strings.HasPrefix(text, "abc") && !strings.HasPrefix(text, "012") && !strings.HasPrefix(text, "123") {
		return false
	}
	var letters, from0, from1 string
	for column := range o.Game.Width() {
		letters, from0, from1 = letters+string(rune('a'+column)), from0+fmt.Sprint(column), from1+fmt.Sprint(column+1)
	}
	return text == letters || text == from0 || text == from1
}

// isDiagramRow is cheap for the lines of other formats, which nearly all hold two digits.
func (o Options) isDiagramRow(line string) bool {
	if last := line[len(line)-1]; last >= '0' && last <= '9' {
		return false
	}
	cells := len(notation.DiagramRow(line))
	return cells >= 3 && cells < o.Game.Size() && !o.isRule(line)
}

// readDiagram reads the rows of a diagram, from its first.
func (r *Reader) readDiagram(line string) (record Record, err error) {
	g := r.options.Game
	// A row of dashes may be empty cells or a border. Only the number of rows can tell.
	mayBeRule := func(row string) bool { return allOf(row, "-_| \t") }
	rows := []string{line}
	for len(rows) < g.Height() || mayBeRule(rows[0]) && len(rows) < g.Height()+2 {
		if line, err = r.nextLine(); err != nil {
			break
		}
		if line = strings.TrimSpace(line); r.options.isRule(line) {
			continue
		} else if line == "" || !r.options.isDiagramRow(line) {
			r.unread(line, r.line)
			break
		}
		rows = append(rows, line)
	}
	r.afterDiagram = true
	if slices.ContainsFunc(rows, func(row string) bool { return strings.Contains(row, ".") }) {
		rows = slices.DeleteFunc(rows, mayBeRule)
	}
	if last := len(rows) - 1; last >= g.Height() && mayBeRule(rows[last]) && (g.Gravity() || last > g.Height()) {
		rows = rows[:last]
	}
	if last := len(rows) - 1; last >= g.Height() && !mayBeRule(rows[last]) {
		rows = rows[1:]
	}
	record.Text = strings.Join(rows, "/")
	var cells []notation.Cell
	for _, row := range rows {
		if cells = append(cells, notation.DiagramRow(row)...); len(rows) != g.Height() || len(notation.DiagramRow(row)) != g.Width() {
			record.Err = fmt.Errorf("a diagram of %v has %d rows of %d cells, and this has %d rows, one of them of %d",
				g, g.Height(), g.Width(), len(rows), len(notation.DiagramRow(row)))
			return record, ignoreEnd(err)
		}
	}
	if record.setBoard(notation.FromRows(g, cells)); record.Err == nil {
		record.Text = notation.FEN(record.Position)
	}
	return record, ignoreEnd(err)
}
