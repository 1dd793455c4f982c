package input

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"inarow/board"
	"inarow/board/notation"
)

// parseJSON reads a ConnectX board, bare or in an object, or an object with a position in another form.
func (o Options) parseJSON(text []byte) (r Record) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, text); err != nil {
		return Record{Text: string(text), Err: fmt.Errorf("bad JSON: %w", err)}
	}
	if r.Text = compact.String(); !strings.HasPrefix(r.Text, "{") {
		return o.parseJSONValue(compact.Bytes())
	}
	r.Fields = objectFields(compact.Bytes())
	names := make([]string, len(r.Fields))
	for i, f := range r.Fields {
		names[i] = f.Name
	}
	at := o.findColumn(names)
	if at < 0 {
		r.Err = fmt.Errorf("the object has no key %q: name another with --column", cmp.Or(o.Column, "board"))
		return r
	}
	if o.Game, r.Err = r.namedGame(o.Game); r.Err != nil {
		return r
	}
	fields := r.Fields
	r = o.parseJSONValue(fields[at].JSON)
	r.Fields = slices.Delete(fields, at, at+1)
	if mark, ok := r.Field("mark"); ok && r.Err == nil && !r.Position.Over() {
		if mark != "1" && mark != "2" {
			r.Err = fmt.Errorf("mark is %.20q, not 1 or 2", mark)
		} else {
			r.Err = notation.CheckMover(r.Position, board.Side(mark[0]-'1'))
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
		if json.Unmarshal(f.JSON, &f.Text) != nil {
			f.Text = string(f.JSON)
		}
		fields = append(fields, f)
	}
	return fields
}

// namedGame returns the game that a ConnectX configuration among the fields describes.
func (r *Record) namedGame(g *board.Game) (*board.Game, error) {
	shape := [...]int{g.Width(), g.Height(), g.K()}
	for i, name := range [...]string{"columns", "rows", "inarow"} {
		if text, ok := r.Field(name); ok {
			var err error
			if shape[i], err = strconv.Atoi(text); err != nil {
				return nil, fmt.Errorf("%s is %.20q, not a number", name, text)
			}
		}
	}
	return board.NewGame(shape[0], shape[1], shape[2], g.Gravity())
}

func (o Options) parseJSONValue(value json.RawMessage) (r Record) {
	var text string
	switch {
	case json.Unmarshal(value, &text) == nil && !strings.HasPrefix(text, "{"):
		return o.parseCell(strings.TrimSpace(text))
	case isDigits(string(value)):
		return o.parseCell(string(value))
	case value[0] != '[' || bytes.ContainsRune(value, '{'):
		return Record{Text: string(value), Err: errors.New("a position is a string or an array")}
	}
	// Rows may be nested, and whole numbers may have been written as floats.
	words := splitWords(strings.NewReplacer("[", "", "]", "", `"`, "", ".0", "").Replace(string(value)))
	// A short array is moves. One that no game could fit into three columns is a board.
	if cells := countCells(words); o.Format != Moves && (cells > 3*o.Game.Height() || cells == o.Game.Size() || len(words) == o.Game.Size() && slices.Contains(words, "0") && o.Style != notation.NumberFrom0) {
		grid, err := toCells(strings.Join(words, ""))
		if err == nil {
			r.setBoard(notation.FromRows(o.Game, grid))
		} else {
			r.Err = err
		}
	} else {
		r, _, _ = o.parseMoveList(Record{Start: o.Game.Start()}, words, 0, true)
	}
	r.Text = string(value)
	return r
}

// readJSON reads a value that begins on the given line, and may go on over more.
// An array of objects is read an object at a time.
func (r *Reader) readJSON(line string) (Record, error) {
	const maxBytes = 1 << 20
	var text []byte
	depth, inString, escaped := 0, false, false
	for {
		for i := range len(line) {
			c := line[i]
			switch {
			case inString:
				inString, escaped = escaped || c != '"', !escaped && c == '\\'
			case c == '{' && string(bytes.TrimSpace(text)) == "[":
				text, depth, r.inArray = nil, 1, true
			case c == '{' || c == '[':
				depth++
			case c == '}' || c == ']':
				depth--
			default:
				inString = c == '"'
			}
			if text = append(text, c); depth == 0 {
				record, rest := r.options.parseJSON(text), strings.TrimFunc(line[i+1:], isSeparator)
				if r.inArray || strings.HasPrefix(rest, "{") {
					r.unread(rest, r.line)
				} else {
					record.annotate(annotationField, splitWords(rest))
				}
				return record, nil
			}
		}
		// A line of JSON Lines that is cut short must not swallow the next.
		if len(text) > 2 && !bytes.ContainsRune(text, '\n') && !r.ready() || len(text) > maxBytes {
			return r.options.parseJSON(text), nil
		}
		next, err := r.nextLine()
		if err != nil || len(text) > 2 && strings.HasPrefix(next, string(text[:1])) {
			r.unread(next, r.line)
			return r.options.parseJSON(text), ignoreEnd(err)
		}
		line = "\n" + next
	}
}
