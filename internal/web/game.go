package web

import (
	"context"
	"net/http"

	"inarow/board"
	"inarow/board/notation"
)

// A gameView tells the page all that the rules say of a game, so that it holds none itself.
type gameView struct {
	Game      string         `json:"game"`
	Width     int            `json:"width"`
	Height    int            `json:"height"`
	K         int            `json:"k"`
	Gravity   bool           `json:"gravity"`
	FEN       *string        `json:"fen"` // of the start; null for the empty board
	Moves     []string       `json:"moves"`
	Positions []positionView `json:"positions"` // the start, and one after each move
}

type positionView struct {
	ToMove     string   `json:"to_move"`
	Winner     *string  `json:"winner"`
	Stones     bySide   `json:"stones"`
	Legal      []string `json:"legal"`
	Threats    bySide   `json:"threats"`
	WinningRow []string `json:"winning_row"`
}

type bySide struct {
	First  []string `json:"first"`
	Second []string `json:"second"`
}

// describeGame answers /api/game.
func describeGame(_ context.Context, w http.ResponseWriter, q query) error {
	p, g := q.Start, q.Start.Game()
	view := gameView{
		Game: g.String(), Width: g.Width(), Height: g.Height(), K: g.K(), Gravity: g.Gravity(),
		Moves: []string{}, Positions: []positionView{describePosition(p)},
	}
	if p != g.Start() {
		view.FEN = new(notation.FEN(p))
	}
	for _, move := range q.Moves {
		p = p.Play(move)
		view.Moves = append(view.Moves, notation.Square.Move(g, move))
		view.Positions = append(view.Positions, describePosition(p))
	}
	writeJSON(w, view)
	return nil
}

func describePosition(p board.Position) positionView {
	g, last := p.Game(), p.Mover().Other()
	squares := func(set board.Bitboard) []string {
		names := []string{}
		for square := range set.Squares() {
			names = append(names, notation.Square.Move(g, square))
		}
		return names
	}
	view := positionView{
		ToMove:     p.Mover().String(),
		Stones:     bySide{squares(p.Stones(board.First)), squares(p.Stones(board.Second))},
		Legal:      squares(p.Moves()),
		Threats:    bySide{[]string{}, []string{}},
		WinningRow: squares(g.InLines(p.Stones(last))),
	}
	if p.Lost() {
		view.Winner = new(last.String())
	} else {
		view.Threats = bySide{squares(p.Threats(board.First)), squares(p.Threats(board.Second))}
	}
	return view
}
