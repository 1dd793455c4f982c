package book

import (
	"testing"

	"inarow/board"
	"inarow/internal/engine/bookfile"
)

// The program takes this on trust, to start at once.
func TestTheBuiltInBookIsWhole(t *testing.T) {
	f, err := bookfile.Decode(embedded)
	if err != nil || f.Game != board.ConnectFour() || len(embedded) > 8<<20 {
		t.Errorf("%d bytes, %v", len(embedded), err)
	}
}
