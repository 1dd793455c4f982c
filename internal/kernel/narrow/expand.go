package narrow

import (
	"inarow/board"
	"inarow/internal/kernel"
)

// New returns the fastest kernel that this processor has for a game with gravity.
func New(game *board.Game, locator *kernel.Locator) kernel.Kernel {
	return accelerate(&portable{newGeometry(game), locator})
}

// portable takes the children one at a time.
type portable struct {
	geometry
	locator *kernel.Locator
}

// Expand implements kernel.Kernel.
func (p *portable) Expand(from *kernel.Block, lane int, brood *kernel.Brood) (opened, best int) {
	parent := load(from, lane%kernel.Lanes)
	best = -kernel.NoBound
	var i uint8
	for square := range toBoard(parent.moves).Squares() {
		n := node{square: int(square)}
		for p.play(&n, &parent); n.state == forced; {
			p.force(&n)
		}
		if p.prove(&n, &parent); n.state == open {
			p.key(&n)
		}
		b, lane := &brood.Blocks[i/kernel.Lanes], int(i%kernel.Lanes)
		b.Square[lane], b.Result[lane] = int64(square), int64(n.result)
		if n.result == -kernel.NoBound {
			n.save(b, lane)
			brood.Children[opened] = p.locator.Child(b, i)
			opened++
		} else if best = max(best, n.result); best >= parent.goal {
			break
		}
		i++
	}
	return opened, best
}

// Fold implements kernel.Kernel.
func (p *portable) Fold(b *kernel.Block, lane int) {
	key := b.Key(lane)
	b.SetKey(lane, key.Least(key, p.mirror))
}

func load(b *kernel.Block, i int) node {
	return node{
		mover:  join(b.Lo.Mover[i], b.Hi.Mover[i]),
		filled: join(b.Lo.Filled[i], b.Hi.Filled[i]),
		mine:   join(b.Lo.Mine[i], b.Hi.Mine[i]),
		theirs: join(b.Lo.Theirs[i], b.Hi.Theirs[i]),
		moves:  join(b.Lo.Moves[i], b.Hi.Moves[i]),
		left:   int(b.Left[i]),
		goal:   int(b.Goal[i]),
	}
}

func (n *node) save(b *kernel.Block, i int) {
	b.Lo.Mover[i], b.Hi.Mover[i] = split(n.mover)
	b.Lo.Filled[i], b.Hi.Filled[i] = split(n.filled)
	b.Lo.Mine[i], b.Hi.Mine[i] = split(n.mine)
	b.Lo.Theirs[i], b.Hi.Theirs[i] = split(n.theirs)
	b.Lo.Moves[i], b.Hi.Moves[i] = split(n.moves)
	b.Lo.KeyMover[i], b.Hi.KeyMover[i] = split(n.keyMover)
	b.Lo.KeyOther[i], b.Hi.KeyOther[i] = split(n.keyOther)
	b.Lo.KeyCells[i], b.Hi.KeyCells[i] = split(n.keyCells)
	b.Left[i], b.Goal[i], b.Rank[i] = int64(n.left), int64(n.goal), int64(n.rank)
}
