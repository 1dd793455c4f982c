package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"inarow/board"
	"inarow/board/notation"
)

// parseLiteral reads a literal that stands by itself: one position, or a list of them.
func (o Options) parseLiteral(literal []byte) (r Record, list []json.RawMessage) {
	value, err := compactJSON(literal)
	if err != nil {
		return Record{Text: strings.Join(strings.Fields(string(literal)), " "), Err: err}, nil
	}
	if value[0] == '[' && len(value) > 2 && o.Format == List {
		r.Err = errList
	} else {
		r = o.parseValue(value)
	}
	if r.Err == errList && value[0] == '[' {
		_ = json.Unmarshal(value, &list) // it is a valid array
	}
	return r, list
}

// parseJSON reads a literal that is one position.
func (o Options) parseJSON(literal []byte) Record {
	if o.Format == List {
		o.Format = Auto
	}
	r, _ := o.parseLiteral(literal)
	return r
}

var errList = errors.New("it is a list of positions, and not one")

// parseValue reads compact JSON.
func (o Options) parseValue(value json.RawMessage) (r Record) {
	var text string
	switch {
	case value[0] == '{':
		return o.parseObject(value)
	case value[0] == '[':
		r = o.parseArray(value)
	case json.Unmarshal(value, &text) == nil && string(value) != "null":
		return o.parseCell(strings.TrimSpace(text))
	case isDigits(string(value)):
		return o.parseCell(string(value))
	default:
		r.Err = errors.New("a position is a string or an array")
	}
	r.Text = string(value)
	return r
}

// parseObject reads an object with a position under one of its keys.
func (o Options) parseObject(object json.RawMessage) Record {
	r := Record{Text: string(object), Fields: objectFields(object)}
	if o.Game, r.Err = namedGame(r.Fields, o.Game); r.Err != nil {
		return r
	}
	if steps := slices.IndexFunc(r.Fields, func(f Field) bool { return f.Name == "steps" && f.JSON[0] == '[' }); steps >= 0 && o.findColumns(r.Fields) == nil {
		return o.parseEpisode(r.Fields, steps)
	}
	if mask, ok := r.Field("action_mask"); ok && o.First == 0 && allOf(mask, "[0,.false]") {
		o.First = '2' // PettingZoo's observer is not the one to move
	}
	r, _ = o.parseFields(r.Fields, false)
	if r.Text == "" && r.Err != nil {
		r.Text = string(object)
	}
	if mark, ok := r.Field("mark"); ok && r.Err == nil && !r.Position.Over() {
		if side := board.Side(strings.Index("12", mark)); mark != "1" && mark != "2" {
			r.Err = fmt.Errorf("mark is %.20q, not 1 or 2", mark)
		} else if o.First == '2' {
			r.Err = notation.CheckMover(r.Position, side.Other())
		} else {
			r.Err = notation.CheckMover(r.Position, side)
		}
	}
	return r
}

// objectFields lists the keys of a valid object in their order.
func objectFields(object []byte) (fields []Field) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	for _, _ = decoder.Token(); decoder.More(); {
		key, _ := decoder.Token()
		f := Field{Name: fmt.Sprint(key)}
		_ = decoder.Decode(&f.JSON)
		if f.JSON[0] != '"' && f.JSON[0] != 'n' || json.Unmarshal(f.JSON, &f.Text) != nil {
			f.Text = string(f.JSON)
		}
		fields = append(fields, f)
	}
	return fields
}

// flatten returns the scalars of a compact array, and its shape without the sides of length 1.
// The shape is nil if it is ragged, and both are if it holds an object.
func flatten(value []byte) (words []string, shape []int) {
	var counts []int // of the elements so far, in each open array
	ragged := false
	for i := 0; i < len(value); i++ {
		c, depth := value[i], len(counts)
		if depth > 0 && c != ',' && c != ']' {
			counts[depth-1]++
		}
		switch c {
		case '{':
			return nil, nil
		case ',':
		case '[':
			if counts = append(counts, 0); len(shape) == depth {
				shape = append(shape, -1)
			}
		case ']':
			ragged = ragged || shape[depth-1] >= 0 && shape[depth-1] != counts[depth-1]
			shape[depth-1], counts = counts[depth-1], counts[:depth-1]
		case '"':
			var word string
			decoder := json.NewDecoder(bytes.NewReader(value[i:]))
			_ = decoder.Decode(&word)
			words, i = append(words, word), i+int(decoder.InputOffset())-1
		default:
			end := i + bytes.IndexAny(value[i:], ",]")
			words, i = append(words, strings.TrimSuffix(string(value[i:end]), ".0")), end-1
		}
	}
	size := 1
	for _, side := range shape {
		size *= side
	}
	if shape = slices.DeleteFunc(shape, func(side int) bool { return side == 1 }); ragged || size != len(words) {
		return words, nil
	} else if len(shape) == 0 {
		return words, []int{1}
	}
	return words, shape
}

// parseArray goes by an array's shape and values: it is a board, moves, a diagram, or a list of those.
func (o Options) parseArray(value []byte) (r Record) {
	words, shape := flatten(value)
	r.Start = o.Game.Start()
	a, flat := array{shape: shape, cells: stonesOf(words)}, len(shape) == 1
	allCells := len(a.cells) == len(words)
	fits := func(shape []int) bool {
		return slices.ContainsFunc(layouts, func(l layout) bool {
			return l.fits(o.Game, shape) && (l.planes == 0 || len(shape) == 1 || o.allows(l, a) && allOf(a.cells, "01tf"))
		})
	}
	switch {
	case words == nil && shape == nil:
		r.Err = errList
	case o.Format == Moves || len(words) == 0:
		o.play(&r, strings.Join(words, " "))
	case flat && len(words) == o.Game.Height() && !slices.ContainsFunc(words, func(word string) bool { return o.isOneMove(word) || o.diagramRow(word).kind != drawn }):
		o.Format = Diagram
		r, r.Err = One(strings.Join(words, "\n"), o)
	case len(shape) > 1 && !fits(shape) && (fits(shape[1:]) || o.isTicTacToe(a.cells[:min(len(a.cells), 9)]) && len(words) > 9):
		r.Err = errList
	case allCells && shape != nil && (fits(shape) && !flat || o.isTicTacToe(a.cells)), flat && allCells && o.isTooLongForMoves(a.cells):
		r.setBoard(o.fromArray(a))
	case o.isDamagedBoard(words, shape):
		if r.Err = errNoCoding; shape == nil {
			r.Err = errors.New("the rows of the board differ in length")
		} else if allCells {
			_, r.Err = o.fromArray(a)
		}
	case flat && !slices.ContainsFunc(words, func(word string) bool { return !o.isOneMove(word) && o.isRun(word) }):
		if o.play(&r, strings.Join(words, " ")); !allCells || !fits(shape) {
			break
		}
		if p, err := o.fromArray(a); r.Err != nil {
			r.setBoard(p, err)
		} else if err == nil && p != r.Position {
			r.Err = o.doubt(excerpt(string(value)), "give it as a FEN, or the moves as a string", reading{"moves", "input moves"}, reading{"a board", "input rows"})
		}
	case len(shape) == 2 && shape[1] == 2 && o.isGame(words):
		r.Err = o.doubt(excerpt(string(value)), "write each game as one string", reading{"one game", "input moves"}, reading{"a list of games", "input list"})
	default:
		r.Err = errList
	}
	return r
}

// isRun reports whether an element of an array is a whole position, as opposed to a move or a fault in one.
func (o Options) isRun(word string) bool {
	return len(word) > 1 && (isDigits(word) && o.Game.Width() < 10 || o.parseCell(word).Err == nil)
}

func (o Options) isGame(moves []string) bool {
	_, _, err := o.Style.ParseMoves(o.Game.Start(), strings.Join(moves, " "))
	return err == nil
}

// isTooLongForMoves reports whether cells can only be a board: no game fits into so few columns.
func (o Options) isTooLongForMoves(cells string) bool {
	return len(cells) > 3*o.Game.Height() || len(cells) == o.Game.Size() && (o.Format == Rows || o.Format == Columns || o.Layout != "" || !o.Game.Gravity())
}

// isDamagedBoard reports whether an array is mostly cells, so that its parts must not pass for games.
func (o Options) isDamagedBoard(words []string, shape []int) bool {
	cells := 0
	for _, word := range words {
		if stoneOf(word) != 0 {
			cells++
		}
	}
	if len(shape) == 1 {
		return len(words) == o.Game.Size() && 10*cells > 9*len(words) && !o.isGame(words) && len(words) > 9
	}
	return len(words) >= 9 && 4*cells > 3*len(words) && (shape != nil || len(words) < 4*o.Game.Size())
}
