// Package puzzles writes positions that have exactly one winning move.
package puzzles

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"inarow/board"
	"inarow/board/notation"
	"inarow/internal/coach"
	"inarow/internal/format/row"
	"inarow/internal/selfplay"
	"inarow/search"
)

// Make passes emit so many puzzles, each from a game of its own. No two are the same position or
// images of each other, and the same seed gives the same ones.
func Make(ctx context.Context, crew *selfplay.Crew, e coach.Explainer, g *board.Game, seed uint64, count int, emit func(coach.Puzzle) error) error {
	const maxBarrenGames = 1000
	seen, round := map[board.Position]bool{}, 4*len(crew.Players)
	for first, barren := 0, 0; barren < maxBarrenGames; first += round {
		puzzles, found := make([]coach.Puzzle, round), make([]bool, round)
		err := selfplay.Each(ctx, crew.Players, round, func(ctx context.Context, player *search.Engine, i int) (err error) {
			solver := crew.Solvers[slices.Index(crew.Players, player)]
			puzzles[i], found[i], err = e.FindPuzzle(ctx, g, player, solver, seed, uint64(first+i))
			return err
		})
		if err != nil {
			return err
		}
		for i, puzzle := range puzzles {
			if barren++; !found[i] || barren > maxBarrenGames || seen[puzzle.Position.Canonical()] {
				continue
			}
			seen[puzzle.Position.Canonical()], barren = true, 0
			if err := emit(puzzle); err != nil || len(seen) == count {
				return err
			}
		}
	}
	return fmt.Errorf("found only %d puzzles of %v, not %d", len(seen), g, count)
}

// A Printer writes puzzles as text, jsonl, csv or board.
type Printer struct {
	Format string
	View   row.View
}

// Header returns what stands before all puzzles.
func (p Printer) Header() []byte {
	if p.Format != "csv" {
		return nil
	}
	return row.CSVLine([]string{"row", "position", "to_move", "answer", "theme", "difficulty", "score", "win_in", "reason"})
}

// Puzzle returns the text of one. As text, it is a line that solve reads.
func (p Printer) Puzzle(number int, puzzle coach.Puzzle) []byte {
	g, value := puzzle.Position.Game(), row.NewValue(puzzle.Position, puzzle.Score)
	r := struct {
		Row        int         `json:"row"`
		Position   string      `json:"position"`
		ToMove     string      `json:"to_move"`
		Answer     row.Move    `json:"answer"`
		Theme      coach.Theme `json:"theme"`
		Difficulty int         `json:"difficulty"`
		Score      int         `json:"score"`
		WinIn      int         `json:"win_in"`
		Reason     string      `json:"reason"`
	}{
		number, string(row.AppendMoves(nil, g, p.View.Style, puzzle.Moves)), puzzle.Position.Mover().String(), row.Move(p.View.Style.Move(g, puzzle.Answer)),
		puzzle.Reason.Theme, puzzle.Difficulty, *value.Score, *value.WinIn, puzzle.Reason.Text,
	}
	note := fmt.Sprintf("# answer %s, %s, difficulty %d\n", r.Answer, r.Theme, r.Difficulty)
	switch p.Format {
	case "jsonl":
		object, _ := json.Marshal(r) // this type always encodes
		return append(object, '\n')
	case "csv":
		return row.CSVLine([]string{
			strconv.Itoa(r.Row), r.Position, r.ToMove, string(r.Answer), string(r.Theme), strconv.Itoa(r.Difficulty), strconv.Itoa(r.Score), strconv.Itoa(r.WinIn), r.Reason,
		})
	case "board":
		return fmt.Appendf(nil, "%s# %s: the %s player wins in %d.\n%s# %s\n\n", notation.Diagram(puzzle.Position), r.Position, r.ToMove, r.WinIn, note, r.Reason)
	}
	return []byte(r.Position + " " + note)
}
