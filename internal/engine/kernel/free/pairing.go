package free

import (
	"slices"

	"inarow/board"
)

// maxPairedLines bounds the search for a pairing. With more lines open there is seldom one.
const maxPairedLines = 48

// blocked reports whether the blocker can keep the other side from ever making a line.
func (r *rules) blocked(blocker, empty board.Bitboard, blockerMoves bool) bool {
	const one = 1 << 6 // a line has at most six cells
	var buffer [maxPairedLines]board.Bitboard
	needs, potential := buffer[:0], 0
	for _, line := range r.lines {
		if !line.And(blocker).IsEmpty() {
			continue
		}
		if len(needs) == maxPairedLines {
			return false
		}
		need := line.And(empty)
		needs, potential = append(needs, need), potential+one>>need.Count()
	}
	// Erdős and Selfridge: weigh a line that lacks n stones 2^-n. A blocker who takes the
	// heaviest cell each turn keeps the sum from growing, and a whole line would weigh 1.
	if potential < one/2 || blockerMoves && potential < one {
		return true
	}
	return pairs(needs)
}

// pairs looks greedily for disjoint pairs of cells, one pair within each of needs. The blocker
// then answers a stone on one cell of a pair with the other. It overwrites needs.
func pairs(needs []board.Bitboard) bool {
	for len(needs) > 0 {
		var demand [board.MaxSquares]int8
		tightest := needs[0]
		for _, need := range needs {
			if need.Count() < tightest.Count() {
				tightest = need
			}
			for s := range need.Squares() {
				demand[s]++
			}
		}
		if tightest.Count() < 2 {
			return false
		}
		pair := cheapestPair(tightest, needs, &demand)
		needs = slices.DeleteFunc(needs, func(need board.Bitboard) bool { return pair.AndNot(need).IsEmpty() })
		for i := range needs {
			needs[i] = needs[i].AndNot(pair)
		}
	}
	return true
}

// cheapestPair picks two of cells that serve many lines, and that few others want.
func cheapestPair(cells board.Bitboard, needs []board.Bitboard, demand *[board.MaxSquares]int8) (cheapest board.Bitboard) {
	const servedWeight = 4
	least := 2 * maxPairedLines
	for a := range cells.Squares() {
		cells = cells.AndNot(a.Bit())
		for b := range cells.Squares() {
			pair, cost := a.Bit().Or(b.Bit()), int(demand[a])+int(demand[b])
			for _, need := range needs {
				if pair.AndNot(need).IsEmpty() {
					cost -= servedWeight
				}
			}
			if cost < least {
				cheapest, least = pair, cost
			}
		}
	}
	return cheapest
}
