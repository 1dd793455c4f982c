package network

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"inarow/board"
)

func randomNetwork() *Network {
	random := rand.New(rand.NewPCG(1, 2))
	n := &Network{Game: board.TicTacToe(), Rows: make([]Row, InputsOf(board.TicTacToe()).Count())}
	for i := range n.Rows {
		for j := range Hidden {
			n.Rows[i][j] = int16(random.IntN(1000) - 500)
		}
	}
	n.Bias, n.Heads[3] = n.Rows[0], Head{n.Rows[1], -7}
	return n
}

func TestVectorCodeAgreesWithPortable(t *testing.T) {
	n, inputs := randomNetwork(), []int32{5, 90, 17, 400, 3, 3}
	for split := range len(inputs) + 1 {
		var got, want Row
		update(&got, &n.Bias, n.Rows, inputs[:split], inputs[split:])
		updatePortable(&want, &n.Bias, n.Rows, inputs[:split], inputs[split:])
		if got != want || dot(&got, &n.Rows[split]) != dotPortable(&got, &n.Rows[split]) {
			t.Errorf("they differ with %d rows added", split)
		}
	}
}

func TestFileRoundTripAndRefusals(t *testing.T) {
	n := randomNetwork()
	data := n.Encode()
	if got, err := Decode(data); err != nil || !reflect.DeepEqual(got, n) {
		t.Fatalf("it does not read back: %v", err)
	}
	flipped := bytes.Clone(data)
	flipped[999] ^= 1
	for cause, damaged := range map[string][]byte{"checksum": flipped, "cut short": data[:20], "not an inarow": []byte("hello")} {
		if _, err := Decode(damaged); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}
