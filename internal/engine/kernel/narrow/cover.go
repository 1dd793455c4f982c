package narrow

import "inarow/internal/engine/kernel"

// A cover extends followUp by Allis's other rules. The follower gives up some claims, the upper
// cells that follow-up would win, for other pairs of cells of which it gets at least one:
//
//   - a vertical: a cell on a claimed row, and the one above it;
//   - a baseinverse: two playable cells;
//   - a lowinverse: the tops of two verticals, with no claim below them. The follower never has to
//     play under either: if one column is ready it plays in the other, and if both are, in a third.
//     So two lowinverses must use the same columns, or none in common.
//
// A line of the mover's is dead if it holds a claim or a pair, or if the follower has a line
// that would be complete before it. If all are dead, the mover cannot win.
type cover struct {
	*geometry
	mover, other, theirs word
	empty, playable      word
	claimRows            word
	kept                 word // claims that must stay
	goal, tries          int

	pairs [maxTries]word // but for the verticals
}

// A pairing is the state of a cover's search.
type pairing struct {
	claims   word
	bottoms  word // of the verticals
	bases    word // the cells of the baseinverses
	inverses word // and of the lowinverses
	pairs    int
}

// Nearly every cover that exists is found in so many.
const maxTries = 12

// mayCover is the cheap test: the follower needs a threat to put the parity right, or to win early.
func (g *geometry) mayCover(n *node) bool {
	if n.left&1 != 0 {
		return n.theirs&^g.topParity != 0
	}
	return n.goal >= 0 || n.theirs != 0
}

// cover returns an upper bound on the score of an open node that passes that test: one below its goal, or NoBound.
func (g *geometry) cover(n *node) int {
	frozen := g.frozen(n)
	var c cover
	c.geometry, c.goal, c.claimRows = g, n.goal, g.topParity^frozen
	c.mover, c.other, c.theirs = n.mover, n.mover^n.filled, n.theirs
	c.empty, c.playable = g.cells&^n.filled, (n.filled+g.bottom)&g.cells
	claims := c.empty &^ c.playable & c.claimRows
	c.kept = n.theirs & claims & frozen
	return c.extend(pairing{claims: claims})
}

// extend finds the live line that has the fewest ways to die, and tries each.
func (c *cover) extend(p pairing) int {
	if c.tries++; c.tries >= maxTries || c.kept&^p.claims != 0 {
		return kernel.NoBound
	}
	sure := c.theirs & p.claims
	below, bound := c.under(sure), 0
	switch {
	case sure != 0:
		bound = c.afterZugzwang(c.empty, below)
	case c.goal == 0 && c.hasSlantedLine(c.other|p.claims):
		bound = -1
	}
	if bound >= c.goal {
		return kernel.NoBound
	}

	reach := c.mover | c.empty&below&^p.claims
	bases, bottoms := c.playable&^(p.bases|p.bottoms), c.empty&c.claimRows&^p.bases
	var tightest, early word
	fewest := 1 << 30
	for _, step := range [...]uint{c.falling, c.rising, c.level, 1} {
		for starts := c.lineStarts(reach, step); starts != 0; starts &= starts - 1 {
			line := c.spread(lowest(starts), step) & c.empty
			first := c.ownedBy(line, &p)
			if first&line != 0 || c.hasSlantedLine(first) {
				continue
			}
			onBases, onTops := count(line&bases), count(line>>1&bottoms)
			ways := (onBases*(onBases-1) + onTops*(onTops-1)) / 2
			if step == 1 {
				ways = count(line >> 1 & line & bottoms)
			} else if more := first | line>>1&bottoms; onTops > 0 {
				ways += count(c.lineStarts(more, c.falling)) + count(c.lineStarts(more, c.level)) + count(c.lineStarts(more, c.rising))
			}
			if ways == 0 {
				return kernel.NoBound
			}
			if ways < fewest {
				fewest, tightest, early = ways, line, first
			}
		}
	}
	if tightest != 0 {
		return c.kill(tightest, early, tightest&bases, tightest>>1&bottoms, p)
	}
	return bound
}

// ownedBy returns cells that the follower must have by the time that the mover has filled a line.
func (c *cover) ownedBy(line word, p *pairing) word {
	beneath := c.under(line) & c.columns(line)
	owned := c.other | beneath&p.claims | line>>1&p.bottoms
	for _, pair := range c.pairs[:p.pairs] {
		if pair&^line == 0 {
			return pair
		}
		if pair&line != 0 {
			owned |= pair & beneath
		}
	}
	return owned
}

// kill tries each way for a line to die, given what the follower has first, and which cells
// on the line and just under it can still be paired.
func (c *cover) kill(line, first, bases, bottoms word, p pairing) int {
	if within := bottoms & line; within != 0 {
		return c.extend(p.withVerticals(lowest(within)))
	}
	for a := bases; a != 0; a &= a - 1 {
		for b := a & (a - 1); b != 0; b &= b - 1 {
			next, pair := p, lowest(a)|lowest(b)
			next.bases, next.claims = p.bases|pair, p.claims&^(pair<<1)
			if bound := c.extendBy(pair, next); bound < c.goal {
				return bound
			}
		}
	}
	for _, step := range [...]uint{c.falling, c.rising, c.level} {
		for starts := c.lineStarts(first|bottoms, step); starts != 0; starts &= starts - 1 {
			if bound := c.extend(p.withVerticals(c.spread(lowest(starts), step) &^ first)); bound < c.goal {
				return bound
			}
		}
	}
	for a := bottoms; a != 0; a &= a - 1 {
		for b := a & (a - 1); b != 0; b &= b - 1 {
			pair := (lowest(a) | lowest(b)) << 1
			next, columns := p.withVerticals(pair>>1), c.columns(pair)
			next.inverses, next.claims = p.inverses|pair, next.claims&^(c.under(pair)&columns)
			if !c.mayInvert(columns, &p) {
				continue
			}
			if bound := c.extendBy(pair, next); bound < c.goal {
				return bound
			}
		}
	}
	return kernel.NoBound
}

func (c *cover) extendBy(pair word, p pairing) int {
	c.pairs[p.pairs] = pair
	p.pairs++
	return c.extend(p)
}

func lowest(set word) word { return set &^ (set - 1) }

func (p pairing) withVerticals(bottoms word) pairing {
	p.bottoms, p.claims = p.bottoms|bottoms, p.claims&^(bottoms|bottoms<<2)
	return p
}

// mayInvert reports whether no lowinverse has just one of two columns.
func (c *cover) mayInvert(columns word, p *pairing) bool {
	for _, pair := range c.pairs[:p.pairs] {
		if count(pair&p.inverses&columns) == 1 {
			return false
		}
	}
	return true
}
