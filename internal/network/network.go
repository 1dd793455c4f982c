// Package network is the learned evaluation: one hidden layer over the open lines of a
// position, small enough to be brought up to date with each move. docs/training.md has the format.
package network

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/dgryski/go-farm"

	"inarow/board"
)

// The shape of every network, and the scale of its whole numbers.
const (
	Hidden = 32
	Phases = 4 // the output has its own weights for each part of the game and side to move

	HiddenOne = 255 // a hidden unit is clipped to between 0 and this
	OutputOne = 256
)

// A Row is what one input adds to the hidden layer, or the layer itself.
type Row [Hidden]int16

// A Head is the output for one phase and side to move.
type Head struct {
	Weights Row
	Bias    int32
}

// A Network gives the log-odds that the side to move wins.
type Network struct {
	Game  *board.Game
	Bias  Row
	Heads [2 * Phases]Head
	Rows  []Row // in the order of Inputs
}

// Inputs numbers a game's inputs. Each is on or off.
type Inputs struct{ k, lines int }

// InputsOf returns the inputs of a game.
func InputsOf(g *board.Game) Inputs { return Inputs{g.K(), len(g.Lines())} }

// Line is on when a side holds just the cells in mask of a line, and the other side none.
// The mask is never empty.
func (in Inputs) Line(line int, side board.Side, mask uint8) int {
	return (2*line+int(side))<<in.k | int(mask)
}

// Stone is on when a side holds a square.
func (in Inputs) Stone(side board.Side, s board.Square) int {
	return 2*in.lines<<in.k + 4*int(s) + int(side)
}

// Threat is on when an empty square would win for a side.
func (in Inputs) Threat(side board.Side, s board.Square) int { return in.Stone(side, s) + 2 }

// Count is above every input.
func (in Inputs) Count() int { return in.Stone(board.First, board.MaxSquares) }

// HeadOf returns the index of the head for a position of so many stones.
func HeadOf(g *board.Game, ply int) int { return 2*(ply*Phases/(g.Size()+1)) + ply%2 }

// Output returns the log-odds, in units of 1/(HiddenOne·OutputOne).
func (h *Head) Output(hidden *Row) int { return int(h.Bias + dot(hidden, &h.Weights)) }

// Update sets to = from + the added rows − the removed ones.
func (n *Network) Update(to, from *Row, added, removed []int32) {
	update(to, from, n.Rows, added, removed)
}

const (
	magic   = "INAROWNN"
	version = 1
)

type header struct {
	Magic                     [8]byte
	Version, Hidden           uint16
	Width, Height, K, Gravity uint8
	Bias                      Row
	Heads                     [2 * Phases]Head
}

var order = binary.LittleEndian

// Encode returns the bytes of a weights file.
func (n *Network) Encode() []byte {
	g := n.Game
	h := header{[8]byte([]byte(magic)), version, Hidden, uint8(g.Width()), uint8(g.Height()), uint8(g.K()), 0, n.Bias, n.Heads}
	if g.Gravity() {
		h.Gravity = 1
	}
	data, _ := binary.Append(nil, order, h) // fails only for a type of no fixed size
	for _, row := range n.Rows {
		data, _ = binary.Append(data, order, row[:])
	}
	return order.AppendUint64(data, farm.Fingerprint64(data))
}

// Decode reads a weights file.
func Decode(data []byte) (*Network, error) {
	const checksumBytes = 8
	var h header
	size, err := binary.Decode(data, order, &h)
	switch end := len(data) - checksumBytes; {
	case !bytes.HasPrefix(data, []byte(magic)):
		return nil, errors.New("not an inarow weights file")
	case err != nil || end < size:
		return nil, errors.New("the weights are damaged: they are cut short")
	case h.Version != version || h.Hidden != Hidden:
		return nil, fmt.Errorf("the weights have format version %d with %d hidden units, and this inarow reads version %d with %d",
			h.Version, h.Hidden, version, Hidden)
	case farm.Fingerprint64(data[:end]) != order.Uint64(data[end:]):
		return nil, errors.New("the weights are damaged: their checksum does not match")
	}
	g, err := board.NewGame(int(h.Width), int(h.Height), int(h.K), h.Gravity != 0)
	if err != nil {
		return nil, fmt.Errorf("the weights are damaged: %w", err)
	}
	n := &Network{Game: g, Bias: h.Bias, Heads: h.Heads, Rows: make([]Row, InputsOf(g).Count())}
	body := data[size : len(data)-checksumBytes]
	if len(body) != len(n.Rows)*2*Hidden {
		return nil, fmt.Errorf("the weights are damaged: their size does not fit %v", g)
	}
	for i := range n.Rows {
		for j := range Hidden {
			n.Rows[i][j] = int16(order.Uint16(body[2*(i*Hidden+j):]))
		}
	}
	return n, nil
}
