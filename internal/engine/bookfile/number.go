package bookfile

import (
	"math"
	"math/bits"

	"inarow/board"
)

// A Numbering gives each position of a game its own number, with no hashing and few numbers to
// spare. It counts the earlier plies, then the earlier shapes (sets of filled cells), then the
// earlier ways to colour the shape. Images share the least of their numbers.
type Numbering struct {
	game *board.Game
	plyStarts
	// stackings[c][n] is the number of ways to stack n stones in c columns. It is nil without gravity.
	stackings [][maxStones + 1]uint64
}

// NewNumbering returns the numbering of a game.
func NewNumbering(g *board.Game) Numbering {
	n, shapes := Numbering{game: g}, &binomials()[g.Size()]
	if g.Gravity() {
		n.stackings = make([][maxStones + 1]uint64, g.Width()+1)
		n.stackings[0][0] = 1
		for columns := 1; columns <= g.Width(); columns++ {
			shapes = &n.stackings[columns]
			for stones := range shapes {
				for height := range min(g.Height(), stones) + 1 {
					shapes[stones] = saturatedSum(shapes[stones], n.stackings[columns-1][stones-height])
				}
			}
		}
	}
	n.plyStarts = countPlies(g, func(ply int) (uint64, uint64) { return shapes[ply], colourings(ply) })
	return n
}

func colourings(ply int) uint64 { return binomials()[ply][ply/2] }

// Number returns the number of a position of at most MaxPly stones.
func (n Numbering) Number(p board.Position) uint64 {
	leastShape, leastColours := uint64(math.MaxUint64), uint64(0)
	for symmetry := range n.game.Symmetries() {
		var shape, colours uint64
		if n.stackings != nil {
			shape, colours = n.readColumns(p, symmetry == 1)
		} else {
			shape, colours = n.readCells(p.Image(symmetry))
		}
		if shape < leastShape || shape == leastShape && colours < leastColours {
			leastShape, leastColours = shape, colours
		}
	}
	number, choose := n.plyStarts[p.Ply()]+leastShape*colourings(p.Ply()), binomials()
	for k := 1; leastColours != 0; k, leastColours = k+1, leastColours&(leastColours-1) {
		number += choose[bits.TrailingZeros64(leastColours)][k]
	}
	return number
}

// readColumns returns the rank of p's heights, and a bit for each stone: set if it is the second player's.
func (n Numbering) readColumns(p board.Position, mirrored bool) (shape, colours uint64) {
	width, step, left := n.game.Width(), uint(n.game.Height()+1), p.Ply()
	filled, second := p.Filled(), p.Stones(board.Second)
	for i := range width {
		column := uint(i)
		if mirrored {
			column = uint(width - 1 - i)
		}
		height := bits.TrailingZeros64(^bitsFrom(filled, column*step))
		colours |= bitsFrom(second, column*step) & (1<<height - 1) << (p.Ply() - left)
		for range height {
			shape, left = shape+n.stackings[width-1-i][left], left-1
		}
	}
	return shape, colours
}

func bitsFrom(b board.Bitboard, first uint) uint64 {
	return b.Lo>>first | b.Hi<<(64-first) | b.Hi>>(first-64)
}

// readCells is readColumns without gravity.
func (n Numbering) readCells(p board.Position) (shape, colours uint64) {
	stone := uint64(1)
	for s := range p.Filled().Squares() {
		if p.Stones(board.Second).Has(s) {
			colours |= stone
		}
		stone <<= 1
	}
	return rankCells(n.game, p.Filled()), colours
}

// Position undoes Number. It fails for a number that stands for an impossible board.
func (n Numbering) Position(number uint64) (board.Position, error) {
	ply, choose := n.PlyOf(number), binomials()
	number -= n.plyStarts[ply]
	filled, rank := n.shape(number/colourings(ply), ply), number%colourings(ply)
	var colours uint64
	for stone, k := ply-1, ply/2; k > 0; stone-- {
		if below := choose[stone][k]; below <= rank {
			colours, rank, k = colours|1<<stone, rank-below, k-1
		}
	}
	var second board.Bitboard
	for s := range filled.Squares() {
		if colours&1 != 0 {
			second = second.Or(s.Bit())
		}
		colours >>= 1
	}
	return n.game.Setup(filled.AndNot(second), second)
}

func (n Numbering) shape(rank uint64, stones int) (filled board.Bitboard) {
	g := n.game
	if n.stackings == nil {
		return unrankCells(g, rank, stones)
	}
	for column := range g.Width() {
		rest := &n.stackings[g.Width()-1-column]
		for row := 0; row < g.Height() && stones > 0 && rank >= rest[stones]; row++ {
			filled, rank, stones = filled.Or(g.Square(column, row).Bit()), rank-rest[stones], stones-1
		}
	}
	return filled
}
