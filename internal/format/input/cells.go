package input

import (
	"errors"
	"slices"
	"strings"

	"inarow/board"
	"inarow/board/notation"
)

// cellOf reads the symbols of ConnectX, the two data sets, and diagrams.
func cellOf(symbol byte) (cell notation.Cell, ok bool) {
	i := strings.IndexByte("012bxoBXO.", symbol)
	return notation.Cell(i % 3), i >= 0
}

// countCells returns how many of words, from the first, are single cells of one kind: digits or letters.
func countCells(words []string) (n int) {
	for ; n < len(words) && len(words[n]) == 1 && isDigits(words[n]) == isDigits(words[0]); n++ {
		if _, ok := cellOf(words[n][0]); !ok {
			break
		}
	}
	return n
}

func toCells(symbols string) ([]notation.Cell, error) {
	cells := make([]notation.Cell, len(symbols))
	for i := range cells {
		var ok bool
		if cells[i], ok = cellOf(symbols[i]); !ok {
			return nil, errors.New("a cell is 0, 1 or 2, or else b, x or o")
		}
	}
	return cells, nil
}

// parseSeparateCells reads a word for each cell, as the two data sets have.
func (o Options) parseSeparateCells(words []string, count int) (r Record, used int) {
	g := o.Game
	if count == 9 && g.Size() != 9 && o.Format != Columns {
		g = board.TicTacToe()
	}
	if used = count; count == g.Size()+1 && isDigits(words[0]) { // the last is a class
		used--
	}
	cells, _ := toCells(strings.Join(words[:used], "")) // countCells has checked them
	hasClass := used < len(words) && slices.Contains([]string{"win", "draw", "loss"}, strings.ToLower(words[used]))
	if o.Format != Rows && hasClass && g.Gravity() {
		r.setBoard(notation.FromColumns(g, cells))
	} else {
		r.setBoard(o.fromCells(g, cells, !isDigits(words[0])))
	}
	return r, used
}

// fromCells reads cells by rows or by columns. With gravity, a wrong reading nearly always
// has floating stones. If neither works, the error is that of the likelier.
func (o Options) fromCells(g *board.Game, cells []notation.Cell, likelyColumns bool) (board.Position, error) {
	byRows, rowsErr := notation.FromRows(g, cells)
	byColumns, columnsErr := notation.FromColumns(g, cells)
	switch {
	case o.Format == Columns:
		return byColumns, columnsErr
	case o.Format == Rows || !g.Gravity():
		return byRows, rowsErr
	case rowsErr == nil && columnsErr == nil && byRows != byColumns:
		return byRows, errors.New("the cells could run by rows from the top, or by columns from the bottom: give --input rows or --input columns")
	case columnsErr == nil || rowsErr != nil && likelyColumns:
		return byColumns, columnsErr
	}
	return byRows, rowsErr
}

// isCellRun reports whether a word can only be a whole board. No game fills a board
// from its first three columns.
func (o Options) isCellRun(word string) bool {
	size := o.Game.Size()
	if len(word) != size && len(word) != size+1 {
		return false
	}
	return allOf(word, "012") && (o.Game.Width() > 3 || !o.Game.Gravity() || o.Style != notation.NumberFrom0) ||
		len(word) == size && allOf(word, "bxoBXO.")
}

func (o Options) parseCellRun(word string) (board.Position, error) {
	if o.Format == CFP || len(word) == o.Game.Size()+1 {
		return notation.ParseCFP(o.Game, word)
	}
	cells, err := toCells(word)
	if err != nil {
		return board.Position{}, err
	}
	return o.fromCells(o.Game, cells, false)
}
