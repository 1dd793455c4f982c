package guide

import (
	"bytes"
	"embed"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/dgryski/go-farm"

	"inarow/board"
	"inarow/internal/engine/network"
)

// Magic begins every guide's file.
const Magic = "inarow guide "

const (
	version       = 1
	titleFormat   = Magic + "%d %s\n"
	checksumBytes = 8
)

var order = binary.LittleEndian

// Encode returns the bytes of a guide's file. It rounds each input's row to a byte a weight.
func (g *Guide) Encode() []byte {
	data := fmt.Appendf(nil, titleFormat, version, g.Game)
	data, _ = binary.Append(data, order, g.Dense) // fails only for a type of no fixed size
	for _, row := range g.Rows {
		largest := 0
		for _, weight := range row {
			largest = max(largest, int(weight), -int(weight))
		}
		scale := min((largest+math.MaxInt8-1)/math.MaxInt8, math.MaxUint8)
		data = append(data, byte(scale))
		for i := 0; scale > 0 && i < len(row); i++ {
			data = append(data, byte(int8(math.Round(float64(row[i])/float64(scale)))))
		}
	}
	return order.AppendUint64(data, farm.Fingerprint64(data))
}

// Decode reads a guide's file.
func Decode(data []byte) (*Guide, error) {
	var fileVersion int
	var name string
	title, _, _ := bytes.Cut(data[:min(len(data), 64)], []byte("\n"))
	_, err := fmt.Sscanf(string(title)+"\n", titleFormat, &fileVersion, &name)
	end := len(data) - checksumBytes
	switch {
	case err != nil:
		return nil, errors.New("not an inarow guide")
	case fileVersion != version:
		return nil, fmt.Errorf("the guide has format version %d, and this inarow reads version %d", fileVersion, version)
	case end <= len(title) || farm.Fingerprint64(data[:end]) != order.Uint64(data[end:]):
		return nil, errors.New("the guide is damaged: its checksum does not match")
	}
	game, err := board.ParseGame(name)
	if err != nil || !game.Gravity() {
		return nil, fmt.Errorf("the guide is damaged: %.40q is no game with gravity", name)
	}
	g, body := New(game), data[len(title)+1:end]
	size, err := binary.Decode(body, order, &g.Dense)
	if err != nil || !g.decodeRows(body[size:]) {
		return nil, fmt.Errorf("the guide is damaged: its size does not fit %v", game)
	}
	return g, nil
}

func (g *Guide) decodeRows(body []byte) (fits bool) {
	for i := range g.Rows {
		if len(body) == 0 || body[0] > 0 && len(body) <= network.Hidden {
			return false
		}
		scale := int16(body[0])
		if body = body[1:]; scale > 0 {
			for j, weight := range body[:network.Hidden] {
				g.Rows[i][j] = scale * int16(int8(weight))
			}
			body = body[network.Hidden:]
		}
	}
	return len(body) == 0
}

//go:embed fitted
var fitted embed.FS

var (
	builtInMu sync.Mutex
	builtIn   = map[*board.Game]*Guide{}
)

// For returns the guide that is built in for a game, or nil.
func For(game *board.Game) *Guide {
	builtInMu.Lock()
	defer builtInMu.Unlock()
	g, known := builtIn[game]
	if !known {
		if data, err := fitted.ReadFile("fitted/" + game.String() + ".guide"); err == nil {
			if g, err = Decode(data); err != nil {
				panic(err) // a test decodes every embedded file
			}
		}
		builtIn[game] = g
	}
	return g
}
