// Package analysis values a position under a limit, for analyze, review and the page.
package analysis

import (
	"cmp"
	"context"
	"time"

	"inarow/board"
	"inarow/search"
)

// Analyze searches p within the limits. With AllMoves every move gets a value, and with BestMoves
// any time that is left goes to the other best moves.
// It is repeatable under a limit of depth or nodes, whatever the engine did before.
func Analyze(ctx context.Context, e *search.Engine, p board.Position, limits search.Limits, detail search.Detail, progress func(search.Report)) (search.Report, error) {
	if detail == search.AllMoves {
		limits.Lines = board.MaxSquares
	}
	e.NewGame()
	report, err := e.Search(ctx, p, limits, progress)
	if err != nil || ctx.Err() != nil {
		return report, cmp.Or(err, ctx.Err())
	}
	if report.Exact() && detail == search.BestMoves && !p.Over() && limits.MoveTime > 0 && limits.Depth == 0 && limits.Nodes == 0 {
		ctx, cancel := context.WithTimeout(ctx, limits.MoveTime-report.Time)
		defer cancel()
		if solved, err := e.Solve(ctx, p, search.Task{Detail: search.BestMoves}); err == nil {
			for _, line := range solved.Lines {
				if line.Moves[0] != report.Lines[0].Moves[0] {
					report.Lines = append(report.Lines, line)
				}
			}
			report.Nodes, report.Time = report.Nodes+solved.Nodes, report.Time+solved.Time
		}
	}
	return report, nil
}

// DefaultMoveTime is the limit of an analysis that names none.
const DefaultMoveTime = time.Second
