package book

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"inarow/board"
	"inarow/board/notation"
	"inarow/internal/engine/bookfile"
)

// Dump writes a line for each entry of a book, ply by ply: a position, and its score.
// Of a position and its images it writes one.
func Dump(ctx context.Context, f *bookfile.File, style notation.Style, w io.Writer) error {
	_, scores, err := load(ctx, f)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	for _, number := range slices.Sorted(maps.Keys(scores)) {
		p, err := f.Position(number)
		if err != nil {
			return fmt.Errorf("the book is damaged: entry %d: %w", number, err)
		}
		if _, err := fmt.Fprintln(out, spell(p, style), scores[number]); err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
	}
	return out.Flush()
}

// spell writes a position as moves that lead to it: as one word, so that the score stands apart.
func spell(p board.Position, style notation.Style) string {
	g := p.Game()
	moves, reached := history(g, p.Stones(p.Mover().Other()), p.Stones(p.Mover()), nil)
	switch {
	case !reached:
		return notation.FEN(p)
	case len(moves) == 0:
		return "startpos"
	case !g.Gravity() || g.Width() > 9:
		style = notation.Square
	}
	return strings.ReplaceAll(style.Moves(g, moves), " ", "")
}

// history adds to moves a way to reach an unfinished board, given the stones of the side that
// moved last and those of the other.
func history(g *board.Game, last, other board.Bitboard, moves []board.Square) (_ []board.Square, reached bool) {
	tops := last
	if g.Gravity() {
		tops = last.AndNot(last.Or(other).Shr(1))
	}
	for move := range tops.Squares() {
		if earlier, reached := history(g, other, last.AndNot(move.Bit()), moves); reached {
			return append(earlier, move), true
		}
	}
	return moves, last.Or(other).IsEmpty()
}
