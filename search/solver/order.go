package solver

// A turn is a child's rank and its index in one number, so that the greatest is found
// with no branch to mispredict.
type turn int32

const indexBits = 7

func turnOf(rank int32, index int) turn { return turn(rank)<<indexBits | turn(index) }

func (t turn) index() int { return int(t & (1<<indexBits - 1)) }

// bringBestForward is one pass of a bubble sort. Most nodes need no second.
func bringBestForward(order []turn) {
	top := order[len(order)-1]
	for i := len(order) - 1; i > 0; i-- {
		other := order[i-1]
		order[i], top = min(top, other), max(top, other)
	}
	order[0] = top
}
