// Package tally follows every line of a position as a search plays and takes back moves.
// From the lines come the threats, the moves that make threats, and both evaluations.
package tally

import (
	"math/bits"

	"inarow/board"
	"inarow/internal/network"
)

const (
	lineWords  = 8  // no game has over 512 lines
	maxChanges = 64 // a square is on at most 24 lines, each of which may also make a threat
)

// A crossing is a line through a square.
type crossing struct {
	inputs [2]int32 // the line's network.Inputs.Line for each side, less the mask
	line   uint16
	bit    uint8 // the square's, in the line's mask
}

// A change lists the inputs that one move turns on and off.
type change struct {
	added, removed [maxChanges]int32
	adds, removes  uint
}

func (c *change) add(input, times int) {
	c.added[c.adds%maxChanges], c.adds = int32(input), c.adds+uint(times)
}
func (c *change) remove(input, times int) {
	c.removed[c.removes%maxChanges], c.removes = int32(input), c.removes+uint(times)
}

// isEmpty returns 1 for an empty mask and 0 for any other. Which lines are open is too
// random for a branch to be predicted, so the loops over crossings multiply by this instead.
func isEmpty(mask uint8) int { return int((uint(mask) - 1) >> (bits.UintSize - 1)) }

// A level is the state after one move.
type level struct {
	totals
	masks [][2]uint8 // which cells of each line each side holds
}

type totals struct {
	stones, threats [2]board.Bitboard
	twoShort        [2][lineWords]uint64 // a side's open lines that lack two stones
	lineSum         int32
	hidden          network.Row
}

// A Stack is a position and the ones before it. It allocates nothing after New.
type Stack struct {
	game      *board.Game
	lines     []board.Bitboard
	crossings [board.MaxSquares][]crossing
	inputs    network.Inputs
	general   general
	network   *network.Network // nil for the general evaluation

	levels []level // by the number of stones
	ply    int
	change change // of the last Push
}

// New returns the stack of an empty board. It evaluates with the network if there is one.
func New(g *board.Game, weights *Weights, net *network.Network) *Stack {
	s := &Stack{game: g, lines: g.Lines(), inputs: network.InputsOf(g), network: net, levels: make([]level, g.Size()+1)}
	for i, line := range s.lines {
		bit, inputs := uint8(1), [2]int32{int32(s.inputs.Line(i, board.First, 0)), int32(s.inputs.Line(i, board.Second, 0))}
		for square := range line.Squares() {
			s.crossings[square] = append(s.crossings[square], crossing{inputs, uint16(i), bit})
			bit <<= 1
		}
	}
	for i := range s.levels {
		s.levels[i].masks = make([][2]uint8, len(s.lines))
	}
	s.general = newGeneral(s, weights)
	if net != nil {
		s.levels[0].hidden = net.Bias
	}
	return s
}

// Reset makes p the position.
func (s *Stack) Reset(p board.Position) {
	stones := [2]board.Bitboard{p.Stones(board.First), p.Stones(board.Second)}
	for s.ply = 0; s.ply < p.Ply(); {
		next := stones[s.Mover()].First()
		stones[s.Mover()] = stones[s.Mover()].AndNot(next.Bit())
		s.Push(next)
	}
}

// Ply returns the number of stones.
func (s *Stack) Ply() int { return s.ply }

// Mover returns the side to move.
func (s *Stack) Mover() board.Side { return board.Side(s.ply & 1) }

// Filled returns the squares that hold a stone.
func (s *Stack) Filled() board.Bitboard {
	return s.levels[s.ply].stones[0].Or(s.levels[s.ply].stones[1])
}

// Threats returns the empty squares that would win for a side.
func (s *Stack) Threats(side board.Side) board.Bitboard { return s.levels[s.ply].threats[side&1] }

// Pop takes back the last move.
func (s *Stack) Pop() { s.ply-- }

// Push plays a move.
func (s *Stack) Push(move board.Square) {
	mover, other := s.Mover()&1, s.Mover().Other()&1
	from, to := &s.levels[s.ply], &s.levels[s.ply+1]
	s.ply++
	to.totals = from.totals
	copy(to.masks, from.masks)
	to.stones[mover] = to.stones[mover].Or(move.Bit())

	threats := s.cross(to, move, mover).AndNot(s.Filled()).AndNot(from.threats[mover])
	to.threats[mover] = from.threats[mover].Or(threats).AndNot(move.Bit())
	to.threats[other] = from.threats[other].AndNot(move.Bit())

	c := &s.change
	if s.network == nil {
		to.lineSum += s.general.change(c.added[:c.adds], c.removed[:c.removes])
		return
	}
	c.add(s.inputs.Stone(mover, move), 1)
	for square := range threats.Squares() {
		c.add(s.inputs.Threat(mover, square), 1)
	}
	for side := range from.threats {
		if from.threats[side].Has(move) {
			c.remove(s.inputs.Threat(board.Side(side), move), 1)
		}
	}
	s.network.Update(&to.hidden, &from.hidden, c.added[:c.adds], c.removed[:c.removes])
}

// cross puts a stone on the lines through a square, and starts s.change with what that does
// to them. It returns the cells of those that now lack one stone.
func (s *Stack) cross(to *level, move board.Square, mover board.Side) (nearlyWhole board.Bitboard) {
	c, k := &s.change, uint8(s.game.K())
	c.adds, c.removes = 0, 0
	for _, x := range s.crossings[move%board.MaxSquares] {
		masks := &to.masks[x.line]
		mine, theirs := masks[mover&1], masks[^mover&1]
		masks[mover&1] = mine | x.bit
		open := isEmpty(theirs)
		c.remove(int(x.inputs[(int(mover)^open^1)&1])|int(mine|theirs), open^isEmpty(mine))
		c.add(int(x.inputs[mover&1])|int(mine|x.bit), open)

		lacks, word, bit := k-stoneCounts[mine|x.bit]*uint8(open), x.line/64%lineWords, uint64(1)<<(x.line&63)
		to.twoShort[^mover&1][word] &^= bit
		to.twoShort[mover&1][word] = to.twoShort[mover&1][word]&^bit | bit*uint64(isEmpty(lacks-2))
		if lacks == 1 {
			nearlyWhole = nearlyWhole.Or(s.lines[x.line])
		}
	}
	return nearlyWhole
}

// stoneCounts stands in for the POPCNT instruction, which a default build must test for.
var stoneCounts = func() (counts [256]uint8) {
	for mask := range counts {
		counts[mask] = uint8(bits.OnesCount(uint(mask)))
	}
	return counts
}()

// ThreatMoves returns those of the mover's moves that make a new threat,
// and those of them whose threat can be carried out next.
func (s *Stack) ThreatMoves(moves board.Bitboard) (threatening, forcing board.Bitboard) {
	filled, known := s.Filled(), s.Threats(s.Mover())
	playable := s.game.Playable(filled)
	for word, lines := range &s.levels[s.ply].twoShort[s.Mover()&1] {
		for ; lines != 0; lines &= lines - 1 {
			gaps := s.lines[64*word+bits.TrailingZeros64(lines)].AndNot(filled)
			if !gaps.And(known).IsEmpty() {
				continue
			}
			threatening = threatening.Or(gaps)
			// Both gaps can be played now, or one lies on the other.
			if buried := gaps.AndNot(playable); buried.IsEmpty() || buried == gaps.And(playable).Shl(1) {
				forcing = forcing.Or(gaps)
			}
		}
	}
	return threatening.And(moves), forcing.And(moves)
}

// Score returns the evaluation for the side to move: 100 times the log-odds that it wins.
func (s *Stack) Score() int {
	if s.network == nil {
		return s.generalScore()
	}
	head := &s.network.Heads[network.HeadOf(s.game, s.ply)]
	return head.Output(&s.levels[s.ply].hidden) * 100 / (network.HiddenOne * network.OutputOne)
}

// Inputs appends the network's inputs that are on.
func (s *Stack) Inputs(on []int32) []int32 {
	now := &s.levels[s.ply]
	for _, side := range [...]board.Side{board.First, board.Second} {
		for line, masks := range now.masks {
			if masks[side] != 0 && masks[side.Other()] == 0 {
				on = append(on, int32(s.inputs.Line(line, side, masks[side])))
			}
		}
		for square := range now.stones[side].Squares() {
			on = append(on, int32(s.inputs.Stone(side, square)))
		}
		for square := range now.threats[side].Squares() {
			on = append(on, int32(s.inputs.Threat(side, square)))
		}
	}
	return on
}
