package input

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"inarow/board"
)

// positionNames are the usual names of a position's column or key, likeliest first.
var positionNames = []string{"position", "board", "fen", "moves", "pos", "sequence", "move list", "move_list", "link", "url", "observation", "game"}

func (o Options) wantedNames() []string {
	if o.Column != "" {
		return []string{o.Column}
	}
	return positionNames
}

// columnNumber returns the number that Column is, or 0.
func (o Options) columnNumber() int {
	if !isDigits(o.Column) {
		return 0
	}
	n, _ := strconv.Atoi(o.Column) // one that overflows is the largest
	return n
}

func (f Field) is(name string) bool { return strings.EqualFold(strings.TrimSpace(f.Name), name) }

// findColumns returns the places of the fields that may hold the position, likeliest first.
func (o Options) findColumns(fields []Field) (places []int) {
	for _, name := range o.wantedNames() {
		for i, f := range fields {
			if f.is(name) && !f.is(o.Spare) {
				places = append(places, i)
			}
		}
	}
	return places
}

func (o Options) parseField(f Field) Record {
	if o.Column = ""; f.JSON != nil {
		return o.parseValue(f.JSON)
	}
	return o.parseCell(f.Text)
}

// parseFields reads a row or an object, whose other fields it passes on. A bare number may be an
// id or a count, so it must not be at odds with another field that is named like a position.
// Once one row of a table has been in doubt, the caller passes that on to the rest.
func (o Options) parseFields(fields []Field, doubted bool) (r Record, inDoubt bool) {
	places := o.findColumns(fields)
	if places == nil {
		return Record{Fields: fields, Err: fmt.Errorf("the object has no key %q, and another may hold the position%s", o.wantedNames()[0], o.flag("column NAME"))}, false
	}
	own := fields[places[0]]
	r = o.parseField(own)
	for _, place := range places[1:] {
		rival := fields[place]
		if !isDigits(own.Text) || rival.is(own.Name) || r.Err == nil && len(r.Moves) == 0 {
			continue
		}
		if other := o.parseField(rival); other.Err == nil && (r.Err != nil || other.Position != r.Position) && (doubted || isLikelier(rival, other, own)) {
			describe := func(f Field) reading {
				return reading{fmt.Sprintf("%.20q, under %s", f.Text, f.Name), "column " + strings.TrimSpace(f.Name)}
			}
			r.Err, inDoubt = o.doubt("the position", "rename or drop one of them", describe(rival), describe(own)), true
			break
		}
	}
	r.Fields = append(slices.Delete(fields, places[0], places[0]+1), r.Fields...)
	return r, inDoubt
}

// isLikelier reports whether a rival field makes a bare number look like no position.
func isLikelier(rival Field, read Record, number Field) bool {
	plies := read.Position.Ply()
	switch {
	case number.Text == strconv.Itoa(plies): // it counts the rival's moves
		return true
	case rival.Text == strconv.Itoa(len(number.Text)), rival.is("game") && isDigits(rival.Text): // the rival is the count, or an id
		return false
	}
	return plies >= len(number.Text) || (number.is("board") || number.is("fen")) && len(number.Text) < 4
}

// namedGame returns the game that some fields name: by its name, or as a ConnectX configuration.
func namedGame(fields []Field, g *board.Game) (_ *board.Game, err error) {
	shape, sized := [...]int{g.Width(), g.Height(), g.K()}, false
	for _, f := range fields {
		if f.is("game") || f.is("variant") {
			if named, err := board.ParseGame(f.Text); err == nil {
				return named, nil
			}
		} else if (f.is("configuration") || f.is("config")) && strings.HasPrefix(string(f.JSON), "{") {
			if g, err = namedGame(objectFields(f.JSON), g); err != nil {
				return nil, err
			}
			shape = [...]int{g.Width(), g.Height(), g.K()}
		}
	}
	for _, f := range fields {
		if i := slices.IndexFunc([]string{"columns", "rows", "inarow"}, f.is); i >= 0 && (f.JSON != nil || isDigits(f.Text)) {
			if shape[i], err = strconv.Atoi(f.Text); err != nil {
				return nil, fmt.Errorf("%s is %.20q, not a number", f.Name, f.Text)
			}
			sized = sized || f.JSON != nil || i == 2 // a table's rows and columns may count anything
		}
	}
	if !sized {
		return g, nil
	}
	return board.NewGame(shape[0], shape[1], shape[2], g.Gravity())
}
