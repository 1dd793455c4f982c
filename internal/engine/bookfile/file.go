// Package bookfile reads and writes the book format, which docs/book.md describes.
package bookfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"os"
	"slices"
	"sort"

	"github.com/dgryski/go-farm"

	"inarow/board"
)

// Version is the format that Encode writes.
const Version = 1

const (
	magic         = "INAROWBK"
	blockEntries  = 32
	indexBytes    = 12 // a block's first number and its offset
	checksumBytes = 8
)

var order = binary.LittleEndian

type header struct {
	Magic                     [8]byte
	Version                   uint16
	Width, Height, K, Gravity uint8
	Ply, MaxPly               uint8
	Shard, Shards             uint16
	Entries                   uint32
}

// A Scope says which positions a book is sure to hold.
type Scope struct {
	Game *board.Game
	// Ply is the depth of the book. With Shards above 1, the book holds only its share of
	// that ply; otherwise every unfinished position up to it, and perhaps some beyond.
	Ply           int
	Shard, Shards int // Shard counts from 1
}

// Scores maps the numbers of positions to their exact scores.
type Scores map[uint64]int8

// A File is a book, read in place.
type File struct {
	Scope
	Numbering
	Entries  int
	Deepest  int // the most stones in any entry
	Size     int
	Checksum uint64

	index, body []byte
}

// Encode returns a book's bytes, which depend on nothing but its arguments.
func Encode(scope Scope, scores Scores) []byte {
	var index, body []byte
	numbers := slices.Sorted(maps.Keys(scores))
	for block := range slices.Chunk(numbers, blockEntries) {
		index = order.AppendUint32(order.AppendUint64(index, block[0]), uint32(len(body)))
		for i, number := range block {
			body = append(binary.AppendUvarint(body, number-block[max(i-1, 0)]), byte(scores[number]))
		}
	}
	g := scope.Game
	h := header{
		Magic: [8]byte([]byte(magic)), Version: Version,
		Width: uint8(g.Width()), Height: uint8(g.Height()), K: uint8(g.K()),
		Ply: uint8(scope.Ply), Shard: uint16(scope.Shard), Shards: uint16(scope.Shards), Entries: uint32(len(numbers)),
	}
	if g.Gravity() {
		h.Gravity = 1
	}
	if len(numbers) > 0 {
		h.MaxPly = uint8(NewNumbering(g).PlyOf(numbers[len(numbers)-1]))
	}
	data, _ := binary.Append(nil, order, h) // fails only for a type of no fixed size
	data = slices.Concat(data, index, body)
	return order.AppendUint64(data, farm.Fingerprint64(data))
}

// Decode checks a book's bytes and keeps them.
func Decode(data []byte) (*File, error) {
	var h header
	n, err := binary.Decode(data, order, &h)
	switch {
	case !bytes.HasPrefix(data, []byte(magic)):
		return nil, errors.New("not an inarow book")
	case err != nil || len(data) < n+checksumBytes:
		return nil, errors.New("the book is damaged: it is cut short")
	case h.Version != Version:
		return nil, fmt.Errorf("the book has format version %d, and this inarow reads version %d", h.Version, Version)
	}
	content := data[:len(data)-checksumBytes]
	f := &File{Entries: int(h.Entries), Deepest: int(h.MaxPly), Size: len(data), Checksum: order.Uint64(data[len(content):])}
	if farm.Fingerprint64(content) != f.Checksum {
		return nil, errors.New("the book is damaged: its checksum does not match")
	}
	game, err := board.NewGame(int(h.Width), int(h.Height), int(h.K), h.Gravity != 0)
	if err != nil {
		return nil, fmt.Errorf("the book is damaged: %w", err)
	}
	f.Scope, f.Numbering = Scope{game, int(h.Ply), int(h.Shard), int(h.Shards)}, NewNumbering(game)
	bodyStart := n + (f.Entries+blockEntries-1)/blockEntries*indexBytes
	if bodyStart > len(content) || max(f.Ply, f.Deepest) > f.Numbering.MaxPly() {
		return nil, errors.New("the book is damaged: its header does not fit its content")
	}
	f.index, f.body = content[n:bodyStart], content[bodyStart:]
	return f, nil
}

// Score returns p's exact score, if the book has it.
func (f *File) Score(p board.Position) (score int, ok bool) {
	if p.Game() != f.Game || p.Ply() > f.Deepest {
		return 0, false
	}
	want := f.Number(p)
	after := sort.Search(len(f.index)/indexBytes, func(i int) bool { return order.Uint64(f.index[i*indexBytes:]) > want })
	for number, score := range f.from(max(after-1, 0)) {
		if number >= want {
			return int(score), number == want
		}
	}
	return 0, false
}

// All yields each entry's number and score, in rising order.
func (f *File) All() iter.Seq2[uint64, int8] { return f.from(0) }

func (f *File) from(block int) iter.Seq2[uint64, int8] {
	return func(yield func(uint64, int8) bool) {
		var number uint64
		var rest []byte
		for i := block * blockEntries; i < f.Entries; i++ {
			if i%blockEntries == 0 {
				start := f.index[i/blockEntries*indexBytes:]
				number, rest = order.Uint64(start), f.body[min(int(order.Uint32(start[8:])), len(f.body)):]
			}
			step, n := binary.Uvarint(rest)
			if number += step; n <= 0 || n >= len(rest) || !yield(number, int8(rest[n])) {
				return
			}
			rest = rest[n+1:]
		}
	}
}

// Read decodes the book at path.
func Read(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// The magic is checked first, so that a huge file of another kind is refused at once.
	in := bufio.NewReader(file)
	if start, _ := in.Peek(len(magic)); string(start) != magic {
		return nil, fmt.Errorf("%s: not an inarow book", path)
	}
	data, err := io.ReadAll(in)
	if err != nil {
		return nil, err
	}
	f, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}
