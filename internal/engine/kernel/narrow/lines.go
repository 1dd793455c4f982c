package narrow

// Each function has a short form for four in a row, the only one compiled to AVX2.
// Masking a step with 63 spares Go's check for a shift past the word.

// lineStarts marks the first cell of each line within set, along one step.
func (g *geometry) lineStarts(set word, step uint) word {
	pairs := set & (set >> (step & 63))
	if g.k == 4 {
		return pairs & (pairs >> (2 * step & 63))
	}
	for range g.k - 2 {
		pairs &= pairs >> (step & 63)
	}
	return pairs
}

// onLines marks every cell of each line within set, along one step.
func (g *geometry) onLines(set word, step uint) word {
	cells := g.lineStarts(set, step)
	cells |= cells << (step & 63)
	if g.k == 4 {
		return cells | cells<<(2*step&63)
	}
	for range g.k - 2 {
		cells |= cells << (step & 63)
	}
	return cells
}

// inLines marks every cell that lies on some line within set.
func (g *geometry) inLines(set word) word {
	return g.onLines(set, 1) | g.onLines(set, g.falling) | g.onLines(set, g.level) | g.onLines(set, g.rising)
}

// gaps marks the cells that would complete a line for stones, along one step.
func (g *geometry) gaps(stones word, step uint) word {
	step &= 63
	before, after := stones<<step, stones>>step
	if g.k == 4 {
		twoBefore, twoAfter := (before&stones)<<step, (after&stones)>>step
		return twoBefore&(twoBefore<<step|after) | twoAfter&(twoAfter>>step|before)
	}
	// runs[n] marks the cells just past a run of n stones.
	var runs [6]word
	runs[1] = before
	for n := 2; n < g.k; n++ {
		runs[n] = (runs[n-1] & stones) << step
	}
	cells := runs[g.k-1]
	for n := g.k - 2; n > 0; n-- {
		cells |= runs[n] & after
		after = (after & stones) >> step
	}
	return cells | after
}

// caps marks the cells on top of K-1 stones.
func (g *geometry) caps(stones word) word {
	pairs := stones & (stones << 1)
	if g.k == 4 {
		return (pairs & (pairs << 1)) << 1
	}
	for range g.k - 3 {
		pairs &= pairs << 1
	}
	return pairs << 1
}

// threats marks the empty cells that would complete a line for stones.
func (g *geometry) threats(stones, filled word) word {
	return (g.caps(stones) | g.gaps(stones, g.falling) | g.gaps(stones, g.level) | g.gaps(stones, g.rising)) &
		(g.cells &^ filled)
}

// under marks, in each column, the cells below its lowest cell in set; all of them if it has none.
func (g *geometry) under(set word) word {
	set |= g.guards
	return (set - g.bottom) &^ set
}

// firstColumn marks the cells of the leftmost column that has a cell in set.
func (g *geometry) firstColumn(set word) word {
	guard := (set&^(set-1) + g.cells) & g.guards
	return guard - guard>>(g.falling&63)
}
