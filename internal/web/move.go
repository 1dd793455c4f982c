package web

import (
	"cmp"
	"context"
	"net/http"

	"inarow/board/notation"
	"inarow/search"
)

type chosenMove struct {
	Move string `json:"move"`
}

// move answers /api/move.
func (s *Server) move(ctx context.Context, w http.ResponseWriter, q query) error {
	if q.Position.Over() {
		return refusal{http.StatusBadRequest, "the game is over"}
	}
	engine, err := s.engines.take()
	if err != nil {
		return err
	}
	options := s.engines.options
	options.Handicap, options.Variety = search.MaxHandicap-q.level, true
	engine.Configure(options)
	engine.NewGame() // for a new seed, so that games differ
	report, err := engine.Search(ctx, q.Position, search.Limits{MoveTime: q.moveTime, OnlyMoves: true}, nil)
	s.engines.giveBack(engine)
	if err = cmp.Or(err, ctx.Err()); err == nil {
		writeJSON(w, chosenMove{notation.Square.Move(q.Position.Game(), report.Lines[0].Moves[0])})
	}
	return err
}
