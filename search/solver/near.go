package solver

import "inarow/internal/engine/kernel"

// isNear reports whether n's question ends in a few plies. Below such a node, to search costs
// less than to wait for the table.
func (w *worker) isNear(n *kernel.Child) bool {
	return n.Horizon() <= w.rules.nearPlies && int(n.Left) <= w.earlyLeft
}

// searchNear is search for a near node: it stores only that node.
func (w *worker) searchNear(n *kernel.Child, block *kernel.Block, lane, depth int) int {
	start := w.nodes
	value := w.glance(n, block, lane, depth)
	if value < int(n.Goal) {
		w.table.Store(n.Slot, -kernel.NoBound, value, w.nodes-start)
	} else if w.nodes > start {
		w.table.Store(n.Slot, value, kernel.NoBound, w.nodes-start)
	}
	return value
}

func (w *worker) glance(n *kernel.Child, block *kernel.Block, lane, depth int) int {
	f := &w.frames[depth]
	open, best := w.kernel.Glance(block, lane, &f.own.Brood)
	if best >= int(n.Goal) {
		return best
	}
	order := f.order[:open]
	for i := range order {
		order[i] = turnOf(f.own.Children[i].Rank, i)
	}
	for ; len(order) > 0 && best < int(n.Goal); order = order[1:] {
		bringBestForward(order)
		c := &f.own.Children[order[0].index()]
		block, lane := f.own.Node(c)
		w.nodes++
		best = max(best, seenFrom(n, c, w.glance(c, block, lane, depth+1)))
	}
	return best
}
