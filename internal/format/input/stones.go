package input

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"inarow/board"
	"inarow/board/notation"
)

// A Stone is what a cell of a board holds, however the input spells it.
// A board's cells are a string of them.
type Stone byte

const (
	blank    = '.'
	minusOne = 'm'
)

// stoneOf reads a cell. It returns 0 for anything else.
func stoneOf(word string) Stone {
	if whole, fraction, found := strings.Cut(word, "."); found && whole != "" && strings.Trim(fraction, "0e+") == "" {
		word = whole
	}
	switch word = strings.ToLower(strings.TrimSpace(word)); word {
	case "0", "1", "2", "x", "o", "r", "y":
		return Stone(word[0])
	case "", ".", "_", "-", "b", "·", "⋅", "⚪", "⚫", "null", "none":
		return blank
	case "-0":
		return '0'
	case "-1", "−1":
		return minusOne
	case "red", "🔴":
		return 'r'
	case "yellow", "🟡":
		return 'y'
	case "true":
		return 't'
	case "false":
		return 'f'
	}
	return 0
}

// stonesOf reads cells up to the first word that is none.
func stonesOf(words []string) string {
	stones := make([]byte, 0, min(len(words), board.MaxSquares))
	for _, word := range words {
		s := stoneOf(word)
		if s == 0 {
			break
		}
		stones = append(stones, byte(s))
	}
	return string(stones)
}

// UnmarshalText reads a player's stone.
func (s *Stone) UnmarshalText(text []byte) error {
	if *s = stoneOf(string(text)); *s == 0 || *s == blank {
		return fmt.Errorf("%.20q is not a stone: use x, o, r, y, 1, 2, 0, -1, true or false", text)
	}
	return nil
}

// String is empty for the zero Stone.
func (s Stone) String() string {
	if word, ok := map[Stone]string{0: "", minusOne: "-1", 't': "true", 'f': "false"}[s]; ok {
		return word
	}
	return string(s)
}

// A coding says which stones are empty cells, and which are the players'.
type coding struct {
	empty  string
	stones string // the usual first player's, and the other's
	// byCount lets the side that has more stones be the first.
	byCount bool
	// relative stones may be those of the side to move, so Options.First counts only in a tie.
	relative bool
}

var (
	digits   = coding{empty: ".0", stones: "12"}
	letters  = coding{empty: ".", stones: "xo", byCount: true}
	colours  = coding{empty: ".0", stones: "ry", byCount: true}
	booleans = coding{empty: ".", stones: "tf", byCount: true, relative: true}
	signs    = coding{empty: ".0", stones: "1m", byCount: true, relative: true}
	indexes  = coding{empty: "m", stones: "01"}
	planes   = coding{empty: "0", stones: "12", byCount: true, relative: true}

	usualCodings = []coding{digits, letters, colours, booleans}
)

func (c coding) fits(cells string) bool { return allOf(cells, c.empty+c.stones) }

func (c coding) secondIsFirst(cells string, first Stone) bool {
	lead, named := strings.Count(cells, c.stones[1:])-strings.Count(cells, c.stones[:1]), strings.IndexByte(c.stones, byte(first))
	if c.byCount && lead != 0 && (c.relative || named < 0) {
		return lead > 0
	}
	return named == 1
}

// setUp reads cells that run by rows from the top left.
func (o Options) setUp(cells string, c coding) (board.Position, error) {
	build := func(stones string) (board.Position, error) {
		grid := make([]notation.Cell, len(cells))
		for i := range grid {
			grid[i] = notation.Cell(1 + strings.IndexByte(stones, cells[i]))
		}
		return notation.FromRows(o.Game, grid)
	}
	stones, swapped := c.stones, c.stones[1:]+c.stones[:1]
	if c.secondIsFirst(cells, o.First) {
		stones, swapped = swapped, stones
	}
	p, err := build(stones)
	if err == nil {
		return p, nil
	}
	other, otherErr := build(swapped)
	switch first := Stone(swapped[0]).String(); {
	case otherErr != nil:
		return p, err
	case c.relative && other.Over() && o.First == 0: // a finished game has no side to move
		return other, nil
	default:
		return p, fmt.Errorf("%w; it is legal if %s moved first%s", err, first, o.flag("first="+first))
	}
}

var errNoCoding = errors.New("the cells of a board are 0, 1 and 2, or 0, 1 and -1, or blanks with x and o, or with r and y")

// isTicTacToe reports whether cells can only be that game: nine of x and o, on a board of another size.
func (o Options) isTicTacToe(cells string) bool {
	return len(cells) == 9 && o.Game.Size() != 9 && letters.fits(cells) && o.Format != Columns
}

// countCells returns how many of words, from the first, are the cells of a board. It is 0 for moves.
func (o Options) countCells(words []string) int {
	told := o.Format == Rows || o.Format == Columns
	if len(words) < 9 && !told || o.Format == Moves {
		return 0
	}
	cells, size := stonesOf(words), o.Game.Size()
	numeric := cells != "" && isNumber(words[0]) && words[0] != "-" && words[0] != "."
	if end := strings.IndexFunc(cells, func(s rune) bool { return strings.ContainsRune("012m", s) != numeric || s == 't' || s == 'f' }); end >= 0 {
		cells = cells[:end]
	}
	switch n := len(cells); {
	case n == size+1 && numeric: // the last is a class
		return size
	case n >= size && (o.Game.Width() > 3 || !numeric || !o.Game.Gravity()), n == 9 && !numeric, told && n > 1:
		return n
	}
	return 0
}

// fromSeparateCells reads a word for each cell, as the two data sets have. That of Connect Four
// runs by columns, and is known by its classes.
func (o Options) fromSeparateCells(words, rest []string) (board.Position, error) {
	a := array{shape: []int{len(words)}, cells: stonesOf(words), anyOrder: true}
	if o.Format == Auto && o.Layout == "" && o.Game.Gravity() && !o.isTicTacToe(a.cells) &&
		len(rest) > 0 && slices.Contains([]string{"win", "draw", "loss"}, strings.ToLower(rest[0])) {
		o.Format = Columns
	}
	return o.fromArray(a)
}

// isCellRun reports whether a word can only be a whole board. No game fills a board
// from its first three columns.
func (o Options) isCellRun(word string) bool {
	size := o.Game.Size()
	if len(word) != size && len(word) != size+1 {
		return false
	}
	return allOf(word, "012") && (o.Game.Width() > 3 || !o.Game.Gravity() || o.Style != notation.NumberFrom0) ||
		len(word) == size && allOf(word, "bxoBXO.-_")
}

func (o Options) fromCellRun(word string) (board.Position, error) {
	if o.Format == CFP || len(word) == o.Game.Size()+1 {
		return notation.ParseCFP(o.Game, word)
	}
	symbols := strings.Split(word, "")
	if cells := stonesOf(symbols); len(cells) == len(symbols) {
		return o.fromArray(array{shape: []int{len(cells)}, cells: cells, anyOrder: true})
	}
	return board.Position{}, errNoCoding
}
