package input

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"inarow/board"
	"inarow/board/notation"
)

// A Layout names how some program keeps a board in an array. The zero Layout goes by the array's
// shape and values, and takes the one reading that is legal.
type Layout string

// UnmarshalText reads a layout's name.
func (l *Layout) UnmarshalText(text []byte) error {
	name := strings.ToLower(string(text))
	*l = cmp.Or(map[string]Layout{"connectx": "kaggle", "open_spiel": "openspiel", "alpha-zero-general": "alphazero"}[name], Layout(name))
	if !slices.ContainsFunc(layouts, func(known layout) bool { return known.name == *l }) {
		return fmt.Errorf("unknown layout %.20q: use kaggle, alphazero, pgx, bitbully, bottom-up, pettingzoo, planes or openspiel", name)
	}
	return nil
}

type order int

const (
	rowsFromTop order = iota
	rowsFromBottom
	columnsFromBottom
)

type layout struct {
	name    Layout
	meaning string
	order   order
	codings []coding
	// planes is 2 or 3 if each player has a plane of ones and zeros. The third is the empty cells.
	planes     int
	planesLast bool
}

var (
	anyCodings = append(slices.Clip(usualCodings), signs)
	layouts    = []layout{
		{name: "kaggle", meaning: "rows from the top", codings: usualCodings},
		{name: "alphazero", meaning: "a board with 0 for an empty cell", codings: []coding{signs}},
		{name: "pgx", meaning: "a board with -1 for an empty cell", codings: []coding{indexes}},
		{name: "bitbully", meaning: "columns from the bottom", order: columnsFromBottom, codings: anyCodings},
		{name: "bottom-up", meaning: "rows from the bottom", order: rowsFromBottom, codings: anyCodings},
		{name: "pettingzoo", meaning: "two numbers for each cell", planes: 2, planesLast: true},
		{name: "pgx", meaning: "two numbers for each cell", planes: 2, planesLast: true},
		{name: "planes", meaning: "two planes", planes: 2},
		{name: "openspiel", meaning: "three planes", order: rowsFromBottom, planes: 3},
	}
)

// An array is the cells of a board, in the order of the input.
type array struct {
	shape []int
	cells string
	// anyOrder is for cells that are no array of some program, and may run by rows or by columns.
	anyOrder bool
}

func (l layout) fits(g *board.Game, shape []int) bool {
	want := []int{g.Height(), g.Width()}
	if l.order == columnsFromBottom {
		slices.Reverse(want)
	}
	if l.planesLast {
		want = append(want, l.planes)
	} else if l.planes > 0 {
		want = append([]int{l.planes}, want...)
	}
	return slices.Equal(shape, want) || slices.Equal(shape, []int{g.Size() * max(l.planes, 1)})
}

// allows reports whether the flags, or else the array, make a layout a possible reading.
func (o Options) allows(l layout, a array) bool {
	switch {
	case o.Layout != "":
		return l.name == o.Layout
	case o.Format == Rows:
		return l.order == rowsFromTop
	case o.Format == Columns:
		return l.order == columnsFromBottom
	case l.order == columnsFromBottom:
		return a.anyOrder && o.Game.Gravity() || len(a.shape) == 2 && a.shape[0] != a.shape[1]
	}
	return l.name != "bottom-up" // upside down, a floating stone would pass
}

// fromArray reads a board in each layout that it may have, and wants one position of them.
func (o Options) fromArray(a array) (p board.Position, err error) {
	if o.isTicTacToe(a.cells) {
		o.Game = board.TicTacToe()
	}
	var legal []reading
	var failure error
	for _, l := range layouts {
		if !o.allows(l, a) || !l.fits(o.Game, a.shape) {
			continue
		}
		switch q, err := o.fromLayout(l, a.cells); {
		case err == nil && (legal == nil || q != p):
			p, legal = q, append(legal, reading{l.meaning, "layout " + string(l.name)})
		case failure == nil || failure == errNoCoding || a.anyOrder && l.order == columnsFromBottom && letters.fits(a.cells):
			failure = cmp.Or(err, failure)
		}
	}
	switch {
	case len(legal) == 1:
		return p, nil
	case len(legal) > 1:
		return p, o.doubt("the board", "give it as a FEN, or as moves", legal...)
	case failure == nil && len(a.shape) == 1 && o.Layout == "":
		failure = fmt.Errorf("the board has %d cells, and %v has %d", len(a.cells), o.Game, o.Game.Size())
	case failure == nil:
		failure = fmt.Errorf("an array of shape %v is no board of %v in %s", a.shape, o.Game, cmp.Or(o.Layout, "any layout"))
	}
	for _, l := range layouts {
		if l.fits(o.Game, a.shape) {
			if _, err := o.fromLayout(l, a.cells); err == nil {
				return p, fmt.Errorf("%w; it is legal as %s%s", failure, l.meaning, o.flag("layout "+string(l.name)))
			}
		}
	}
	return p, failure
}

func (o Options) fromLayout(l layout, cells string) (_ board.Position, err error) {
	if l.planes > 0 {
		if cells, err = l.mergePlanes(cells); err != nil {
			return board.Position{}, err
		}
		l.codings = []coding{planes}
	}
	at := slices.IndexFunc(l.codings, func(c coding) bool { return c.fits(cells) })
	if at < 0 {
		return board.Position{}, errNoCoding
	}
	width, height, byRows := o.Game.Width(), o.Game.Height(), []byte(cells)
	for i := 0; i < len(byRows) && l.order != rowsFromTop; i++ {
		if column, row := i%width, height-1-i/width; l.order == rowsFromBottom {
			byRows[i] = cells[row*width+column]
		} else {
			byRows[i] = cells[column*height+row]
		}
	}
	return o.setUp(string(byRows), l.codings[at])
}

// mergePlanes gives each cell the number of the player's plane that holds it, or 0.
func (l layout) mergePlanes(cells string) (string, error) {
	if cells = strings.NewReplacer("t", "1", "f", "0").Replace(cells); !allOf(cells, "01") {
		return "", errors.New("a plane holds only 0 and 1, or false and true")
	}
	merged := make([]byte, len(cells)/l.planes)
	for i := range merged {
		var holders []notation.Cell
		for plane := range l.planes {
			at := plane*len(merged) + i
			if l.planesLast {
				at = i*l.planes + plane
			}
			if cells[at] == '1' {
				holders = append(holders, notation.Cell((plane+1)%3))
			}
		}
		if len(holders) > 1 || len(holders) == 0 && l.planes == 3 {
			return "", fmt.Errorf("cell %d is in %d planes", i+1, len(holders))
		}
		merged[i] = '0' + byte(append(holders, notation.Empty)[0])
	}
	return string(merged), nil
}
