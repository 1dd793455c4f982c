package input

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"inarow/internal/format/pgn"
	"inarow/internal/format/textfile"
)

// A Reader reads the records of one file. It waits for no more input than a record takes,
// so a caller may write a line and wait for its answer.
type Reader struct {
	options Options
	lines   *textfile.Lines
	line    int            // the number of the last line taken
	held    []numberedLine // put back, the next last

	header       *header
	begun        bool // a title or a header can no longer come
	inArray      bool // of JSON objects
	afterDiagram bool
}

type numberedLine struct {
	text   string
	number int
}

// NewReader returns a reader of in.
func NewReader(in io.Reader, options Options) *Reader {
	return &Reader{options: options, lines: textfile.NewLines(in)}
}

// One reads text that holds exactly one position.
func One(text string, options Options) (Record, error) {
	r := NewReader(strings.NewReader(text), options)
	if strings.TrimSpace(text) == "" {
		r = NewReader(strings.NewReader("startpos"), options)
	}
	record, err := r.Next()
	if err != nil {
		return record, errors.New("there is no position")
	}
	if _, err := r.Next(); record.Err == nil && err != io.EOF {
		return record, errors.New("there is more than one position")
	}
	return record, record.Err
}

func (r *Reader) nextLine() (text string, err error) {
	if last := len(r.held) - 1; last >= 0 {
		text, r.line, r.held = r.held[last].text, r.held[last].number, r.held[:last]
		return text, nil
	}
	text, err = r.lines.Next()
	r.line = r.lines.Number()
	return text, err
}

func (r *Reader) unread(text string, number int) { r.held = append(r.held, numberedLine{text, number}) }

func (r *Reader) ready() bool { return len(r.held) > 0 || r.lines.Ready() }

// lookAhead reports whether one of the next few lines matches, of those that have arrived.
func (r *Reader) lookAhead(limit int, matches func(line string) bool) (found bool) {
	var seen []numberedLine
	for number := r.line; ; {
		if found || len(seen) == limit || !r.ready() {
			for _, line := range slices.Backward(seen) {
				r.unread(line.text, line.number)
			}
			r.line = number
			return found
		}
		text, err := r.nextLine()
		if err != nil {
			text = fmt.Sprint(err) // so that it is refused in its turn
		}
		seen = append(seen, numberedLine{text, r.line})
		found = strings.TrimSpace(text) != "" && matches(strings.TrimSpace(text))
	}
}

// ignoreEnd lets a record be cut short by the end of input. The next read meets that end again.
func ignoreEnd(err error) error {
	if err == io.EOF || errors.Is(err, textfile.ErrLongLine) {
		return nil
	}
	return err
}

// Next returns the next record, which may be a refused one. Its error is io.EOF, or that of the file.
func (r *Reader) Next() (Record, error) {
	for {
		line, err := r.nextLine()
		if errors.Is(err, textfile.ErrLongLine) {
			return Record{Line: r.line, Err: err}, nil
		} else if err != nil {
			return Record{}, err
		}
		number := r.line
		if record, found, err := r.read(line); found || err != nil {
			record.Line = number
			return record, err
		}
	}
}

// read reads the record that begins with a line, if one does.
func (r *Reader) read(raw string) (record Record, found bool, err error) {
	o, line := r.options, strings.TrimSpace(raw)
	if r.inArray {
		line = strings.TrimLeft(line, ",] ")
	}
	if text := strings.TrimLeft(line, ",;\t\" "); text == "" || isComment(text) && (r.header == nil || r.header.position == 0 || text == line) {
		r.afterDiagram = false
		return record, false, nil
	}
	if r.afterDiagram && (o.isLabels(line) || allOf(line, "-_=+| ") && r.afterRule(line)) {
		return record, false, nil
	}
	r.afterDiagram = false
	auto := o.Format == Auto
	switch {
	case r.header != nil && slices.Equal(splitCells(raw, r.header.separator), r.header.names): // of joined files
		return record, false, nil
	case r.header != nil:
		record, err = r.readRow(raw)
	case o.Format == PGN || auto && pgn.Begins(line):
		record, err = r.readGame(line)
	case line[0] == '{' || line[0] == '[':
		record, err = r.readJSON(line)
	case (auto || o.Format == Diagram) && (o.isRule(line) || r.isLabelsAbove(line)):
		return record, false, nil
	case o.Format == Diagram || auto && o.isDiagramRow(line):
		record, err = r.readDiagram(line)
	case !r.begun && r.skipsHeading(raw):
		return record, false, nil
	case o.Format == CSV || o.Column != "":
		return record, false, fmt.Errorf("line %d is not a header with a column %q", r.line, cmp.Or(o.Column, positionNames[0]))
	case o.Format == JSON:
		record = o.parseJSON([]byte(line))
	default:
		line, _, _ = strings.Cut(strings.Replace(line, "\t#", " #", 1), " #")
		record = o.parseLine(line)
	}
	r.begun = true
	return record, true, err
}

// isComment also takes in the fences of a block pasted from Markdown.
func isComment(text string) bool {
	return text[0] == '#' && !isMissingValue(text) || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "```")
}

// afterRule reports whether a line of dashes just after a diagram is its border, and not the top of another.
func (r *Reader) afterRule(line string) bool {
	return r.options.isRule(line) || !r.lookAhead(1, r.options.isDiagramRow)
}

// isLabelsAbove tells the column numbers over a diagram from a game of one stone in each column.
func (r *Reader) isLabelsAbove(line string) bool {
	o := r.options
	first := strings.TrimLeft(line, "| ")
	return first != "" && strings.IndexByte("01aA", first[0]) >= 0 && o.isLabels(line) &&
		r.lookAhead(1, func(next string) bool { return o.isRule(next) || o.isDiagramRow(next) })
}

// skipsHeading takes in a header, and passes over a title that stands above one.
func (r *Reader) skipsHeading(raw string) bool {
	const titleLines = 10
	o, line := r.options, strings.TrimSpace(raw)
	if o.isDataSetHeader(line) || strings.HasPrefix(strings.ToLower(line), "sep=") {
		return true
	}
	if o.Column == "" && o.parseLine(line).Err == nil {
		return false
	}
	// A title may hold a word such as "position" too, so the lowest candidate is the header.
	isHeader := func(next string) bool {
		return o.isDataSetHeader(next) || o.parseHeader(next) != nil && o.parseLine(next).Err != nil
	}
	if r.lookAhead(titleLines, isHeader) {
		return true
	}
	r.header = o.parseHeader(raw)
	return r.header != nil
}

func (r *Reader) readGame(line string) (record Record, err error) {
	var parser pgn.Parser
	for err == nil {
		ended, unused := parser.Feed(line)
		if unused {
			r.unread(line, r.line)
		}
		if ended {
			break
		}
		line, err = r.nextLine()
	}
	record.Text = strings.TrimSpace(strings.Join(parser.Moves, " "))
	if fen := parser.Tag("FEN"); fen != "" {
		if !strings.Contains(fen, " moves ") && record.Text != "" {
			fen += " moves"
		}
		record.Text = strings.TrimSpace(fen + " " + record.Text)
	}
	record.Text = cmp.Or(record.Text, "startpos")
	for _, tag := range parser.Tags {
		record.Fields = append(record.Fields, Field{Name: tag.Name, Text: tag.Value})
	}
	record.Start, record.Moves, record.Err = parser.Replay(r.options.Game, r.options.Style)
	record.Position = record.Start
	for _, move := range record.Moves {
		record.Position = record.Position.Play(move)
	}
	return record, ignoreEnd(err)
}
