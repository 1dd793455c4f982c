package input

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"inarow/internal/format/textfile"
)

// A Reader reads the records of one file. It waits for no more input than a record takes,
// so a caller may write a line and wait for its answer.
type Reader struct {
	options Options
	in      cursor

	header     *header
	attributes []string // of an ARFF file, until its data begin
	begun      bool     // a position has been read, so no title or header can come
	refused    int      // records before that

	elements     []json.RawMessage // of a list that was read whole
	elementsLine int
	inList       bool // that is read an element at a time
	afterDiagram bool
	lastItem     int // the number before the last record, if it was in a numbered list
}

// NewReader returns a reader of in.
func NewReader(in io.Reader, options Options) *Reader {
	return &Reader{options: options, in: cursor{lines: textfile.NewLines(in)}}
}

// One reads text that holds exactly one position.
func One(text string, options Options) (Record, error) {
	if strings.TrimSpace(text) == "" {
		text = "startpos"
	}
	r := NewReader(strings.NewReader(text), options)
	record, err := r.Next()
	if err == io.EOF {
		return record, errors.New("there is no position")
	} else if err != nil {
		return record, err
	}
	if _, err := r.Next(); record.Err == nil && err != io.EOF {
		return record, errors.New("there is more than one position")
	}
	return record, record.Err
}

// Next returns the next record, which may be a refused one. Its error is io.EOF, or that of the file.
func (r *Reader) Next() (record Record, err error) {
	for {
		if len(r.elements) > 0 {
			record = r.options.parseJSON(r.elements[0])
			record.Line, r.elements = r.elementsLine, r.elements[1:]
			return record, nil
		}
		l := r.in.next()
		if l.ends() {
			return record, l.err
		} else if l.err != nil {
			return Record{Line: l.number, Err: l.err}, nil
		}
		if found, err := r.read(l, &record); found || err != nil {
			if record.Line, r.begun = l.number, r.begun || record.Err == nil; !r.begun {
				r.refused++
			}
			return record, err
		}
	}
}

// read reads the record that begins with a line, if one does.
func (r *Reader) read(l line, record *Record) (found bool, err error) {
	o := &r.options
	if r.inList {
		l = r.nextElement(l)
	}
	if r.isBlank(l) {
		r.afterDiagram = false
		return false, nil
	}
	if r.afterDiagram = r.afterDiagram && r.isBorderBelow(l); r.afterDiagram {
		return false, nil
	}
	auto := o.Format == Auto
	switch {
	case r.header != nil:
		return r.readRow(l, record), nil
	case o.isPlainRun(l.text):
		*record = Record{Text: l.text, Start: o.Game.Start()}
		o.play(record, l.text)
	case r.beginsGame(l):
		*record = r.readGame(l)
	case r.beginsLiteral(l):
		return r.readLiteral(l, record), nil
	case (auto || o.Format == Diagram) && r.isBorderAbove(l):
		return false, nil
	case o.Format == Diagram || auto && r.beginsDiagram(l, 0):
		*record = r.readDiagram(l)
	case r.takesHeading(l):
		return false, nil
	case o.columnNumber() > 0:
		*record = o.parseNumberedColumn(l.raw)
	case o.Format == CSV || o.Column != "":
		return false, fmt.Errorf("line %d is not a header with a column %q", l.number, o.wantedNames()[0])
	case o.Format == JSON:
		*record = o.parseJSON([]byte(l.text))
	default:
		*record = o.parseLine(withoutComment(l.text))
	}
	return true, nil
}

// isBlank reports whether a line is empty, an empty row, a comment, or the fence of a block of Markdown.
func (r *Reader) isBlank(l line) bool {
	text := strings.TrimLeft(l.text, ",;\t\" ")
	switch {
	case text == "":
		return true
	case text[0] == '#' && r.header != nil:
		return !isMissingValue(text) && !r.header.isRowDespiteHash(r.options, l.raw)
	case text[0] == '#':
		return !isMissingValue(text) && (r.begun || !r.options.isHeaderDespiteHash(l.raw))
	}
	return text[0] == '%' && (r.header == nil || r.attributes != nil) || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "```")
}

func withoutComment(text string) string {
	text, _, _ = strings.Cut(strings.Replace(text, "\t#", " #", 1), " #")
	return text
}
