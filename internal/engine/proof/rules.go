package proof

import (
	"cmp"

	"inarow/board"
)

// An Outlook is what can be seen of an unfinished position with no search.
type Outlook struct {
	Mine, Theirs board.Bitboard // empty cells that would win for the mover; for the other side
	Safe         board.Bitboard // moves after which the other side cannot win at once

	game *board.Game
	ply  int
}

// Look returns the outlook of an unfinished position.
func Look(p board.Position) Outlook {
	theirs := p.Threats(p.Mover().Other())
	return Outlook{p.Threats(p.Mover()), theirs, p.Game().SafeMoves(p.Moves(), theirs), p.Game(), p.Ply()}
}

// Bounds returns the first bounds on the best of some legal moves, and one that reaches the lower.
func (o Outlook) Bounds(moves board.Bitboard) (Interval, board.Square) {
	win := func(plies int) int { return o.game.WinScore(o.ply + plies) }
	switch wins, safe := moves.And(o.Mine), moves.And(o.Safe); {
	case !wins.IsEmpty():
		return Exactly(win(1)), wins.First()
	case safe.IsEmpty():
		return Exactly(-win(2)), cmp.Or(moves.And(o.Theirs), moves).First()
	case o.game.Size()-o.ply <= 2:
		return Exactly(0), safe.First()
	default:
		return Interval{-win(4), win(3)}, safe.First()
	}
}

// ByRules returns the first bounds on any position's score.
func ByRules(p board.Position) Interval {
	if p.Over() {
		return Exactly(p.FinalScore())
	}
	bounds, _ := Look(p).Bounds(p.Moves())
	return bounds
}

// Allowed returns the legal moves among only, or all legal moves if it has none of them.
func Allowed(p board.Position, only board.Bitboard) board.Bitboard {
	return cmp.Or(p.Moves().And(only), p.Moves())
}
