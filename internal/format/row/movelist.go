package row

import (
	"inarow/board"
	"inarow/board/notation"
)

// AppendMoves writes moves from the empty board as one position: a run of digits where those
// serve, and otherwise squares.
func AppendMoves(text []byte, g *board.Game, style notation.Style, moves []board.Square) []byte {
	switch {
	case len(moves) == 0:
		return append(text, "startpos"...)
	case !g.Gravity() || g.Width() > 9 || g.Width() == 3 && style == notation.NumberFrom0: // 0, 1 and 2 look like cells
		return append(text, notation.Square.Moves(g, moves)...)
	}
	first := style.Move(g, g.Square(0, 0))[0]
	for _, move := range moves {
		text = append(text, first+byte(g.Column(move)))
	}
	return text
}
