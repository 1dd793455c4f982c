package network

import (
	"encoding/binary"
	"errors"

	"github.com/dgryski/go-farm"

	"inarow/board"
)

// Shared is one network for all boards with gravity, or for all without.
type Shared struct {
	Gravity bool
	Dense
	Rows []Row // of the factors
}

// On returns the network as it is on one board.
func (s *Shared) On(g *board.Game) *Network {
	ofInput, always := InputsOf(g).Factors()
	n := &Network{Game: g, Dense: s.Dense, Rows: make([]Row, len(ofInput))}
	var added []int32
	sum := func(row *Row, factors []uint16) {
		added = added[:0]
		for _, factor := range factors {
			added = append(added, int32(factor))
		}
		Update(row, row, s.Rows, added, nil)
	}
	sum(&n.Bias, always)
	for input, factors := range ofInput {
		if len(factors) > 0 {
			sum(&n.Rows[input], factors)
		}
	}
	return n
}

// Encode returns the bytes of a weights file.
func (s *Shared) Encode() []byte {
	h := header{Magic: [8]byte([]byte(Magic)), Version: sharedVersion, Hidden: Hidden}
	if s.Gravity {
		h.Gravity = 1
	}
	data, _ := binary.Append(nil, order, h) // fails only for a type of no fixed size
	data, _ = binary.Append(data, order, s.Dense)
	data = AppendPacked(data, s.Rows)
	return order.AppendUint64(data, farm.Fingerprint64(data))
}

// IsShared reports whether a weights file is for DecodeShared.
func IsShared(data []byte) bool {
	var h header
	_, err := binary.Decode(data, order, &h)
	return err == nil && h.Version == sharedVersion
}

// DecodeShared reads a weights file for which IsShared holds.
func DecodeShared(data []byte) (*Shared, error) {
	h, body, err := open(data)
	if err != nil {
		return nil, err
	}
	s := &Shared{Gravity: h.Gravity != 0, Rows: make([]Row, FactorCount(h.Gravity != 0))}
	if size, err := binary.Decode(body, order, &s.Dense); err != nil || !Unpack(body[size:], s.Rows) {
		return nil, errors.New("the weights are damaged: their size does not fit a shared network")
	}
	return s, nil
}
