package network

import (
	"math/bits"
	"slices"

	"inarow/board"
)

// A shared network serves boards of every size. The row of a board's input is the sum of the rows
// of a few factors, each of which many inputs and many boards have in common.

// A table numbers the factors of one kind, by some small coordinates.
type table struct {
	first int
	sizes []int
}

func (t table) end() int {
	count := 1
	for _, size := range t.sizes {
		count *= size
	}
	return t.first + count
}

func (t table) then(sizes ...int) table { return table{t.end(), sizes} }

// at takes a coordinate beyond its range as the last.
func (t table) at(coordinates ...int) uint16 {
	index := 0
	for i, size := range t.sizes {
		index = index*size + min(coordinates[i], size-1)
	}
	return uint16(t.first + index)
}

const (
	lengths, directions = 4, 4 // of lines
	parities            = 3    // an even height; an odd one, with an even and an odd width
	// With gravity, cells are matched by their row and their distance from the centre.
	farthestColumn, canvasRows = 5, 10
	canvasCells                = (2*farthestColumn + 1) * canvasRows
	depths                     = 8 // below the top
	margins                    = 4 // from an edge, without gravity
)

// The factors with gravity. The first coordinate of most is the side.
var (
	fallingBoards = table{0, []int{lengths, parities}}
	gaps          = fallingBoards.then(2, 4, directions, canvasCells)           // an empty cell of a line, by the stones that it lacks
	lineRows      = gaps.then(2, lengths, parities, directions-1, 4, depths, 4) // a line, by the rows of its empty cells
	fallenStones  = lineRows.then(2, canvasCells)
	threatCells   = fallenStones.then(2, canvasCells)
	threatRows    = threatCells.then(2, parities, depths)
)

// The factors without.
var (
	freeBoards  = table{0, []int{lengths}}
	patterns    = freeBoards.then(2, lengths, 1<<6, 2, margins, 2) // a line's stones, its slant, and the room around it
	freeStones  = patterns.then(2, margins, margins)
	freeThreats = freeStones.then(2)
	forkCounts  = freeThreats.then(2, 2, ForkKinds, ForkCounts)
)

// FactorCount is above every factor of the games with gravity, or of those without.
func FactorCount(gravity bool) int {
	if gravity {
		return threatRows.end()
	}
	return forkCounts.end()
}

// Factors returns those of each input, forks included, and those that are always on.
func (in *Inputs) Factors() (ofInput [][]uint16, always []uint16) {
	g := in.game
	ofInput = make([][]uint16, in.Count(), in.Count()+ForkInputs)
	all := make([]uint16, 0, 4*len(ofInput))
	set := func(input int, factors []uint16) {
		ofInput[input], all = factors[len(all):len(factors):len(factors)], factors
	}
	for _, side := range sides {
		for i, line := range in.lines {
			cells, direction := slices.Collect(line.Squares()), Direction(g, line)
			for mask := uint8(1); mask < 1<<in.k; mask++ {
				if g.Gravity() {
					set(in.Line(i, side, mask), in.appendFalling(all, int(side), cells, direction, mask))
				} else {
					set(in.Line(i, side, mask), append(all, in.pattern(int(side), cells, direction, mask)))
				}
			}
		}
		for s := range g.Cells().Squares() {
			if g.Gravity() {
				set(in.Stone(side, s), append(all, fallenStones.at(int(side), in.canvasCell(s))))
				set(in.Threat(side, s), append(all, threatCells.at(int(side), in.canvasCell(s)), threatRows.at(int(side), in.parity(), in.depth(s))))
			} else {
				across, up := in.margins(s)
				set(in.Stone(side, s), append(all, freeStones.at(int(side), min(across, up), max(across, up))))
				set(in.Threat(side, s), append(all, freeThreats.at(int(side))))
			}
		}
	}
	if g.Gravity() {
		return ofInput, []uint16{fallingBoards.at(in.k-3, in.parity())}
	}
	for i := range ForkInputs {
		ofInput = append(ofInput, []uint16{uint16(forkCounts.first + i)})
	}
	return ofInput, []uint16{freeBoards.at(in.k - 3)}
}

// Direction returns 0 for an upright line, 1 for a level one, 2 for a falling one and 3 for a rising one.
func Direction(g *board.Game, line board.Bitboard) int {
	first := line.First()
	second := line.AndNot(first.Bit()).First()
	if g.Column(first) == g.Column(second) {
		return 0
	}
	return [...]int{2, 1, 3}[1+g.Row(second)-g.Row(first)]
}

func (in *Inputs) parity() int { return in.game.Height() % 2 * (1 + in.game.Width()%2) }

// depth counts the rows above s. Far down it keeps only their parity.
func (in *Inputs) depth(s board.Square) int {
	return keepParity(in.game.Height()-1-in.game.Row(s), depths)
}

func keepParity(n, limit int) int { return min(n, limit-2+n%2) }

func (in *Inputs) canvasCell(s board.Square) int {
	column := min(max(in.game.Column(s)-in.game.Width()/2, -farthestColumn), farthestColumn)
	return (column+farthestColumn)*canvasRows + keepParity(in.game.Row(s), canvasRows)
}

func (in *Inputs) appendFalling(factors []uint16, side int, cells []board.Square, direction int, mask uint8) []uint16 {
	lacks := in.k - bits.OnesCount8(mask)
	if lacks == 0 {
		return factors
	}
	highest, oddRows := board.NoSquare, 0
	for i, s := range cells {
		if mask>>i&1 != 0 {
			continue
		}
		if oddRows += in.depth(s) % 2; highest == board.NoSquare || in.game.Row(s) > in.game.Row(highest) {
			highest = s
		}
		if lacks <= 3 {
			factors = append(factors, gaps.at(side, lacks-1, direction, in.canvasCell(s)))
		}
	}
	if lacks > 3 {
		factors = append(factors, gaps.at(side, lacks-1, direction, in.canvasCell(cells[in.k/2])))
	}
	return append(factors, lineRows.at(side, in.k-3, in.parity(), direction, lacks-1, in.depth(highest), oddRows))
}

// margins counts the cells between s and the nearer edge, across and up.
func (in *Inputs) margins(s board.Square) (across, up int) {
	g := in.game
	return min(g.Column(s), g.Width()-1-g.Column(s)), min(g.Row(s), g.Height()-1-g.Row(s))
}

func (in *Inputs) pattern(side int, cells []board.Square, direction int, mask uint8) uint16 {
	margin := func(s board.Square) int { across, up := in.margins(s); return min(across, up) }
	first, last := margin(cells[0]), margin(cells[in.k-1])
	// A line is read from the end that is nearer to an edge.
	if reversed := bits.Reverse8(mask) >> (8 - in.k); last < first || last == first && reversed < mask {
		mask = reversed
	}
	middle := min(margin(cells[in.k/2]), margin(cells[(in.k-1)/2]))
	return patterns.at(side, in.k-3, int(mask), direction/2, middle, min(first, last))
}
