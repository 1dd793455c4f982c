package bookfile

import (
	"math"
	"math/bits"
	"sync"

	"inarow/board"
)

// A Numbering gives each position of a game its own number, with no hashing: the positions
// of earlier plies are counted first, and then each side's stones are ranked among all sets
// of that size (the combinatorial number system). Images share the number of the canonical one.
type Numbering struct {
	game   *board.Game
	starts []uint64 // the first number of each ply, and one past the last
}

// binomials[n][k] is n choose k, or the largest uint64 if it is larger.
var binomials = sync.OnceValue(func() *[board.MaxSquares][board.MaxSquares/2 + 1]uint64 {
	var c [board.MaxSquares][board.MaxSquares/2 + 1]uint64
	for n := range c {
		c[n][0] = 1
		for k := 1; n > 0 && k < len(c[n]); k++ {
			sum, carry := bits.Add64(c[n-1][k-1], c[n-1][k], 0)
			c[n][k] = sum | -carry
		}
	}
	return &c
})

// NewNumbering returns the numbering of a game.
func NewNumbering(g *board.Game) Numbering {
	starts, sets := []uint64{0}, &binomials()[g.Size()]
	for ply := range g.Size() + 1 {
		overflow, count := bits.Mul64(sets[(ply+1)/2], sets[ply/2])
		if overflow != 0 || count > math.MaxUint64-starts[ply] {
			break
		}
		starts = append(starts, starts[ply]+count)
	}
	return Numbering{g, starts}
}

// MaxPly returns the last ply whose numbers fit 64 bits.
func (n Numbering) MaxPly() int { return len(n.starts) - 2 }

// Number returns the number of a position of at most MaxPly stones.
func (n Numbering) Number(p board.Position) uint64 {
	p = p.Canonical()
	seconds := binomials()[n.game.Size()][p.Ply()/2]
	return n.starts[p.Ply()] + n.rank(p.Stones(board.First))*seconds + n.rank(p.Stones(board.Second))
}

func (n Numbering) rank(stones board.Bitboard) (rank uint64) {
	k, choose := 0, binomials()
	for s := range stones.Squares() {
		k++
		rank += choose[int(s)-n.game.Column(s)][k]
	}
	return rank
}

// Position undoes Number. It fails for a number that stands for an impossible board.
func (n Numbering) Position(number uint64) (board.Position, error) {
	ply := n.PlyOf(number)
	number -= n.starts[ply]
	seconds := binomials()[n.game.Size()][ply/2]
	return n.game.Setup(n.unrank(number/seconds, (ply+1)/2), n.unrank(number%seconds, ply/2))
}

// PlyOf returns the ply of a number.
func (n Numbering) PlyOf(number uint64) (ply int) {
	for ply < n.MaxPly() && number >= n.starts[ply+1] {
		ply++
	}
	return ply
}

func (n Numbering) unrank(rank uint64, count int) (stones board.Bitboard) {
	for cell := n.game.Size() - 1; cell >= 0 && count > 0; cell-- {
		if below := binomials()[cell][count]; below <= rank {
			stones = stones.Or(board.Square(cell + cell/n.game.Height()).Bit())
			rank, count = rank-below, count-1
		}
	}
	return stones
}
