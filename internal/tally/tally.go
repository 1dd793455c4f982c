// Package tally follows every line of a position as a search plays and takes back moves.
// From the lines come the threats, the moves that make threats, and both evaluations.
package tally

import (
	"math/bits"

	"inarow/board"
	"inarow/internal/network"
)

const (
	lineWords    = 6     // no game has over 384 lines
	maxCrossings = 4 * 6 // four directions, and at most six lines in each
)

// A crossing is a line through a square, and the square's bit in that line's mask.
type crossing struct {
	line uint16
	bit  uint8
}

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
}

// New returns the stack of an empty board. It evaluates with the network if there is one.
func New(g *board.Game, weights *Weights, net *network.Network) *Stack {
	s := &Stack{game: g, lines: g.Lines(), inputs: network.InputsOf(g), network: net, levels: make([]level, g.Size()+1)}
	for i, line := range s.lines {
		bit := uint8(1)
		for square := range line.Squares() {
			s.crossings[square] = append(s.crossings[square], crossing{uint16(i), bit})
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
	masks := to.masks
	copy(masks, from.masks)
	to.stones[mover] = to.stones[mover].Or(move.Bit())

	var added, removed [2*maxCrossings + 2]int32
	adds, removes := 0, 0
	var threats board.Bitboard
	twoShort := s.game.K() - 2
	for _, c := range s.crossings[move%board.MaxSquares] {
		line := int(c.line)
		mine, theirs := masks[line][mover], masks[line][other]
		masks[line][mover] = mine | c.bit
		word, bit := uint(line)/64%lineWords, uint64(1)<<(line&63)
		if theirs != 0 {
			if mine == 0 {
				removed[removes], removes = int32(s.inputs.Line(line, other, theirs)), removes+1
				to.twoShort[other][word] &^= bit
			}
			continue
		}
		if mine != 0 {
			removed[removes], removes = int32(s.inputs.Line(line, mover, mine)), removes+1
		}
		added[adds], adds = int32(s.inputs.Line(line, mover, mine|c.bit)), adds+1
		switch bits.OnesCount8(mine) + 1 - twoShort {
		case 0:
			to.twoShort[mover][word] |= bit
		case 1:
			to.twoShort[mover][word] &^= bit
			threats = threats.Or(s.lines[line])
		}
	}
	threats = threats.AndNot(s.Filled()).AndNot(from.threats[mover])
	to.threats[mover] = from.threats[mover].Or(threats).AndNot(move.Bit())
	to.threats[other] = from.threats[other].AndNot(move.Bit())

	if s.network == nil {
		to.lineSum += s.general.change(added[:adds], removed[:removes])
		return
	}
	added[adds], adds = int32(s.inputs.Stone(mover, move)), adds+1
	for square := range threats.Squares() {
		added[adds], adds = int32(s.inputs.Threat(mover, square)), adds+1
	}
	for side, before := range from.threats {
		if before.Has(move) {
			removed[removes], removes = int32(s.inputs.Threat(board.Side(side), move)), removes+1
		}
	}
	s.network.Update(&to.hidden, &from.hidden, added[:adds], removed[:removes])
}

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
