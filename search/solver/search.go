package solver

import (
	"inarow/internal/engine/kernel"
)

// A frame is the state of the search at one depth.
type frame struct {
	node *kernel.Child // in the brood of the frame above
	kernel.Brood
	order []turn
}

// A turn is a child's rank and its index in one number, so that the greatest is found
// with no branch to mispredict.
type turn int32

const indexBits = 7

func (t turn) index() int { return int(t & (1<<indexBits - 1)) }

// search answers n's question, whether its mover scores at least n.Goal: it returns a lower
// bound of at least the goal, or an upper bound below it. If w.unwind ≤ depth afterwards,
// the value means nothing and was not stored.
func (w *worker) search(n *kernel.Child, depth int) int {
	start := w.nodes
	f := &w.frames[depth]
	f.node = n
	if w.nodes++; w.nodes&w.pollMask == 0 && w.poll(depth) {
		return 0
	}

	// 1. Expand. A child that the kernel settles may cut off, too cheaply to be worth storing.
	block, lane := w.frames[depth-1].Node(n)
	open, best := w.kernel.Expand(block, lane, &f.Brood)
	if best >= int(n.Goal) {
		return best
	}
	children := f.Children[:open]
	if int(n.Left) > w.earlyLeft {
		w.refine(f, children)
	}

	// 2. Look up every child before searching any.
	unknown := 0
	for i := range children {
		c := &children[i]
		value, known := w.lookUp(c)
		if !known {
			f.order[unknown] = turn(c.Rank)<<indexBits | turn(i)
			unknown++
		} else if best = max(best, seenFrom(n, c, value)); best >= int(n.Goal) {
			return w.cutOff(f, c, best, 1)
		}
	}

	// 3. Search the rest, best rank first.
	for order := f.order[:unknown]; len(order) > 0; order = order[1:] {
		bringBestForward(order)
		value, known := 0, false
		if len(order) < unknown {
			if w.busy != nil && int(n.Left) > w.sharedLeft {
				w.busy.avoid(order, children)
			}
			// An elder sibling, or another thread, may have reached it by now.
			value, known = w.lookUp(&children[order[0].index()])
		}
		c := &children[order[0].index()]
		if !known {
			if int(c.Left) < w.sharedLeft {
				value = w.search(c, depth+1)
			} else {
				value = w.searchShared(c, depth+1)
			}
			if w.unwind <= depth {
				return 0
			}
		}
		if best = max(best, seenFrom(n, c, value)); best >= int(n.Goal) {
			return w.cutOff(f, c, best, w.nodes-start)
		}
	}
	if n != &w.root {
		w.table.Store(n.Slot, -kernel.NoBound, best, w.nodes-start)
	}
	return best
}

// cutOff records that c gave f's node a lower bound. The root has no slot: its moves may be limited.
func (w *worker) cutOff(f *frame, c *kernel.Child, bound int, nodes uint64) int {
	if f.node == &w.root {
		block, lane := f.Node(c)
		block.Result[lane] = int64(bound)
	} else {
		w.table.Store(f.node.Slot, bound, kernel.NoBound, nodes)
	}
	return bound
}

// lookUp returns a bound from the table that answers c's question, if there is one.
func (w *worker) lookUp(c *kernel.Child) (value int, known bool) {
	lower, upper := w.table.Probe(c.Slot)
	if lower >= int(c.Goal) {
		return lower, true
	}
	return upper, upper < int(c.Goal)
}

// seenFrom turns c's value into its parent's. Forced moves may have passed the turn back.
func seenFrom(parent, c *kernel.Child, value int) int {
	flip := -int((parent.Left - c.Left) & 1)
	return value ^ flip - flip
}

// bringBestForward is one pass of a bubble sort. Most nodes need no second.
func bringBestForward(order []turn) {
	top := order[len(order)-1]
	for i := len(order) - 1; i > 0; i-- {
		other := order[i-1]
		order[i], top = min(top, other), max(top, other)
	}
	order[0] = top
}

// refine does for early children what would be wasted on late ones: it gives a position and
// its images one slot, and puts the book's score where the look-up will find it.
func (w *worker) refine(f *frame, children []kernel.Child) {
	for i := range children {
		c := &children[i]
		block, lane := f.Node(c)
		w.kernel.Fold(block, lane)
		c.Slot = w.rules.locator.Slot(block, lane)
		if int(c.Left) >= w.bookLeft {
			w.consultBook(c, block.Node(lane))
		}
	}
}
