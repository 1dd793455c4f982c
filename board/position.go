package board

// A Side is one of the two players.
type Side uint8

// The sides, in the order that they move.
const (
	First Side = iota
	Second
)

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// String returns "first" or "second".
func (s Side) String() string { return [...]string{"first", "second"}[s] }

// A Position is a small value: copy it, compare it with ==, use it as a map key.
// Get one from Game.Start or Game.Setup.
type Position struct {
	game   *Game
	stones [2]Bitboard
	key    uint64
	ply    uint8
	won    bool // by the side that moved last
}

// Game returns the game that is being played.
func (p Position) Game() *Game { return p.game }

// Ply returns the number of stones on the board.
func (p Position) Ply() int { return int(p.ply) }

// Mover returns the side to move.
func (p Position) Mover() Side { return Side(p.ply & 1) }

// Stones returns the squares that a side holds.
func (p Position) Stones(side Side) Bitboard { return p.stones[side&1] }

// Filled returns the squares that either side holds.
func (p Position) Filled() Bitboard { return p.stones[First].Or(p.stones[Second]) }

// Key returns the Zobrist key. It differs between games, and is the same on every platform.
func (p Position) Key() uint64 { return p.key }

// Zobrist returns what a stone adds to a position's key, by exclusive or.
func (g *Game) Zobrist(side Side, s Square) uint64 { return g.zobrist[side&1][s%MaxSquares] }

// Lost reports whether the side that moved last has made a line.
func (p Position) Lost() bool { return p.won }

// Over reports whether the game has ended, by a line or a full board.
func (p Position) Over() bool { return p.won || p.Ply() == p.game.Size() }

// Playable returns the cells where the next stone may go when filled are taken.
func (g *Game) Playable(filled Bitboard) Bitboard {
	if g.gravity {
		return filled.Add(g.bottom).And(g.cells)
	}
	return g.cells.AndNot(filled)
}

// Moves returns the legal moves; a finished game has none.
func (p Position) Moves() Bitboard {
	if p.won {
		return Bitboard{}
	}
	return p.game.Playable(p.Filled())
}

// Drop returns the lowest empty square of a column, counted from 0, or NoSquare if there is none.
func (p Position) Drop(column int) Square {
	if column >= 0 && column < p.game.width {
		for row := range p.game.height {
			if s := p.game.Square(column, row); !p.Filled().Has(s) {
				return s
			}
		}
	}
	return NoSquare
}

// Threats returns the empty cells, playable or not, that would complete a line for a side.
func (p Position) Threats(side Side) Bitboard {
	return p.game.Completions(p.Stones(side)).AndNot(p.Filled())
}

// Play returns the position after a move, which must be one of Moves.
func (p Position) Play(move Square) Position {
	mover := p.Mover()
	p.put(mover, move)
	p.won = p.game.hasLineThrough(p.stones[mover], move)
	p.ply++
	return p
}

func (p *Position) put(side Side, s Square) {
	p.stones[side] = p.stones[side].Or(s.Bit())
	p.key ^= p.game.Zobrist(side, s)
}

// FinalScore returns the exact score of a finished game for the side to move.
func (p Position) FinalScore() int {
	if p.won {
		return -p.game.WinScore(p.Ply())
	}
	return 0
}

// PliesLeft returns how many more stones perfect play puts down, given p's exact score.
func (p Position) PliesLeft(score int) int {
	cells := p.game.Size() - p.Ply()
	if score == 0 {
		return cells
	}
	plies := cells + 2 - 2*max(score, -score)
	if (plies%2 == 1) != (score > 0) { // the winner moves last
		plies--
	}
	return plies
}

// SafeMoves returns the legal moves after which the opponent cannot win at once.
// A move that wins need not be among them.
func (p Position) SafeMoves() Bitboard {
	return p.game.SafeMoves(p.Moves(), p.Threats(p.Mover().Other()))
}

// SafeMoves returns those of the legal moves that leave none of the opponent's threats playable.
func (g *Game) SafeMoves(moves, threats Bitboard) Bitboard {
	if blocks := moves.And(threats); !blocks.IsEmpty() {
		if blocks.Count() > 1 {
			return Bitboard{}
		}
		moves = blocks
	}
	if g.gravity {
		return moves.AndNot(threats.Shr(1))
	}
	return moves
}
