package tally

import "inarow/board"

// Each line is followed in two ways: by a state, which names its input to the evaluations,
// and by a bit in a few sets, which find the threats 64 lines at a time.

const (
	maxLines   = 512 // no game has more
	maxChanges = 64  // a square is on at most 24 lines, each of which may also make a threat
	maxStates  = 128 // for six in a row
)

// A state is what a line adds to its first network.Inputs.Line: the side that has stones on it,
// and their mask. An empty line has the first side and no mask, and a blocked one the second.
type state uint8

// A step is what a stone does to a line in some state.
type step struct {
	next state
	// Each is 1 if that state is an input, and otherwise 0. Which lines are open is too random
	// for a branch to be predicted, so inputs are always written down, and counted by these.
	wasOn, isOn uint8
	_           uint8
}

// steps holds the step from each state, for a stone of each side on one cell of a line.
type steps [2][maxStates]step

func newSteps(k, cell int) *steps {
	table, blocked := new(steps), state(1)<<k
	for mover := range table {
		for from := range 1 << (k + 1) {
			s, mask := &table[mover][from], state(from)%blocked
			if s.next = blocked; from == 0 || mask != 0 && from>>k == mover {
				s.next, s.isOn = state(mover)<<k|mask|1<<cell, 1
			}
			if mask != 0 {
				s.wasOn = 1
			}
		}
	}
	return table
}

// A crossing is a line through a square.
type crossing struct {
	steps *steps
	input int32 // the line's first
	line  uint16
}

// A lineSet describes 64 lines, with a bit for each in each word.
type lineSet struct {
	heldBy [2]uint64 // the side has a stone on the line
	empty  [3]uint64 // the binary digits of its number of empty cells
}

// lacking returns the lines that are open to a side and lack so many stones, one or two.
func (l *lineSet) lacking(side board.Side, stones int) uint64 {
	return l.empty[(stones-1)&1] &^ (l.empty[stones&1] | l.empty[2] | l.heldBy[side.Other()&1])
}

// put adds a side's stone to some of the lines.
func (l *lineSet) put(side board.Side, lines uint64) {
	l.heldBy[side&1] |= lines
	borrow := lines &^ l.empty[0]
	l.empty[2] ^= borrow &^ l.empty[1]
	l.empty[1] ^= borrow
	l.empty[0] ^= lines
}

// A change lists the inputs that one move turns on and off.
type change struct {
	added, removed [maxChanges]int32
	adds, removes  uint
}

func (c *change) add(input int) { c.added[c.adds%maxChanges], c.adds = int32(input), c.adds+1 }
func (c *change) remove(input int) {
	c.removed[c.removes%maxChanges], c.removes = int32(input), c.removes+1
}

// cross puts a stone on the lines through a square, and starts the change with what that does to them.
func (c *change) cross(states *[maxLines]state, crossings []crossing, mover board.Side) {
	var adds, removes uint
	for i := range crossings {
		x := &crossings[i]
		from := states[x.line%maxLines]
		step := &x.steps[mover&1][from%maxStates]
		states[x.line%maxLines] = step.next
		c.removed[removes%maxChanges], removes = x.input+int32(from), removes+uint(step.wasOn)
		c.added[adds%maxChanges], adds = x.input+int32(step.next), adds+uint(step.isOn)
	}
	c.adds, c.removes = adds, removes
}
