// Package opening reads and generates the positions from which a match's games start.
package opening

import (
	"errors"
	"fmt"
	"io"

	"inarow/board"
	"inarow/board/notation"
	"inarow/internal/format/input"
)

// MaxOpenings is the most that a file may hold or a generator be asked for.
const MaxOpenings = 5_000_000

// An Opening is a board, usually the empty one, and the moves that are played from it.
type Opening struct {
	Start board.Position
	Moves []board.Square
}

// Position returns where the engines take over.
func (o Opening) Position() board.Position {
	p := o.Start
	for _, move := range o.Moves {
		p = p.Play(move)
	}
	return p
}

// Read reads openings in any form that package input does. An error names its line.
// The style only says whether digits count from 0.
func Read(r io.Reader, g *board.Game, style notation.Style) (openings []Opening, err error) {
	for records := input.NewReader(r, input.Options{Game: g, Style: style}); ; {
		record, err := records.Next()
		switch {
		case err == io.EOF && len(openings) == 0:
			return nil, errors.New("it holds no opening")
		case err == io.EOF:
			return openings, nil
		case err != nil:
			return nil, err
		case errors.Is(record.Err, input.ErrMovesOrScore): // a match has neither of the flags that it names
			err = fmt.Errorf("%.40q may be two moves or a move and a score: run the moves together, or put # before the score", record.Text)
		case record.Err != nil:
			err = record.Err
		case record.Position.Game() != g:
			err = fmt.Errorf("it is a position of %v, not %v", record.Position.Game(), g)
		case mayHoldMoreMoves(record):
			err = fmt.Errorf("what follows %.40q is not a score", record.Text)
		case record.Position.Over():
			err = errors.New("the game is already over")
		case len(openings) == MaxOpenings:
			err = fmt.Errorf("more than %d openings", MaxOpenings)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", record.Line, err)
		}
		openings = append(openings, Opening{record.Start, record.Moves})
	}
}

// mayHoldMoreMoves reports whether a list of moves is followed by a number too large for a score.
func mayHoldMoreMoves(record input.Record) bool {
	known, err := record.Known()
	return err == nil && known.Score != nil && *known.Score > record.Position.Game().WinScore(1)
}
