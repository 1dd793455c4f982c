package input

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"inarow/board"
	"inarow/board/notation"
)

// parseEpisode reads the replay of a ConnectX game from Kaggle. Each step lists the agents, of
// whom one sees the board. An action may have been illegal, so the moves come from the boards.
func (o Options) parseEpisode(fields []Field, stepsAt int) (r Record) {
	var steps [][]struct {
		Observation struct{ Board json.RawMessage }
	}
	err := json.Unmarshal(fields[stepsAt].JSON, &steps)
	r.Fields = slices.DeleteFunc(fields, func(f Field) bool { return f.Name == "steps" || f.Name == "specification" })
	for i := 0; i < len(steps) && err == nil; i++ {
		for _, agent := range steps[i] {
			if cells := agent.Observation.Board; cells != nil {
				if err = r.stepTo(o.parseValue(cells)); err != nil {
					err = fmt.Errorf("step %d: %w", i, err)
				}
				break
			}
		}
	}
	if err == nil && r.Start.Game() == nil {
		err = errors.New("no step has a board")
	}
	if err != nil {
		return Record{Text: "episode", Fields: r.Fields, Err: fmt.Errorf("the episode is damaged: %w", err)}
	}
	r.Text = gameText(r.Start, o.Style.Moves(o.Game, r.Moves))
	return r
}

// stepTo adds the move that leads to the next board, if it differs.
func (r *Record) stepTo(next Record) error {
	if next.Err != nil {
		return next.Err
	} else if r.Start.Game() == nil {
		r.setBoard(next.Position, nil)
	}
	if next.Position == r.Position {
		return nil
	}
	move := next.Position.Filled().AndNot(r.Position.Filled()).First()
	if move == board.NoSquare || !r.Position.Moves().Has(move) || r.Position.Play(move) != next.Position {
		return errors.New("no move leads to its board")
	}
	r.Position, r.Moves = next.Position, append(r.Moves, move)
	return nil
}

func gameText(start board.Position, moves string) string {
	switch {
	case start.Ply() > 0 && moves != "":
		return notation.FEN(start) + " moves " + moves
	case start.Ply() > 0:
		return notation.FEN(start)
	case moves == "":
		return "startpos"
	}
	return moves
}
