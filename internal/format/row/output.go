package row

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"inarow/internal/format/input"
	"inarow/search"
)

// An Output turns answers into text. Any goroutine may use it once Begin has returned.
type Output interface {
	// Begin returns what stands before all rows, given the first record.
	Begin(first input.Record) []byte
	// Answer returns the text for a record: its report, or its error if it has one.
	// Rows count the records from 1.
	Answer(row int64, record input.Record, report search.Report) []byte
}

// NewOutput returns the output of a name: text, jsonl, csv or board.
func NewOutput(name string, view View) Output {
	switch name {
	case "jsonl":
		return jsonOutput{view, view.Fields.pick()}
	case "csv":
		return &csvOutput{View: view, columns: view.Fields.pick("moves", "partial")}
	case "board":
		return boardOutput{view}
	}
	return textOutput{view}
}

type textOutput struct{ View }

func (textOutput) Begin(input.Record) []byte { return nil }

func (o textOutput) Answer(_ int64, record input.Record, report search.Report) []byte {
	if record.Err != nil {
		return nil
	}
	value := o.Score(report.Score)
	if o.All {
		value = strings.Join(o.scores(record.Position, report), " ")
	}
	return []byte(record.Text + " " + value + "\n")
}

// numbered returns the row of a record.
func (v View) numbered(number int64, record input.Record, report search.Report) *Row {
	if record.Err != nil {
		return &Row{Number: number, Position: record.Text, Error: record.Err.Error()}
	}
	row := v.Row(record.Text, record.Position, report)
	row.Number = number
	return &row
}

// refusedNames are the fields that a refused record has.
var refusedNames = []string{"row", "position", "score", "error", "extra"}

// usualNames are those that a user's field cannot have. It keeps the name partial where it can.
var usualNames = slices.DeleteFunc(FieldNames(), func(name string) bool { return name == "partial" })

// passedNames keeps the user's fields from hiding ours, or each other.
func passedNames(fields []input.Field, taken []string) []string {
	if len(fields) == 0 {
		return nil
	}
	used, names := map[string]bool{}, make([]string, len(fields))
	for _, name := range taken {
		used[name] = true
	}
	for i, f := range fields {
		if names[i] = f.Name; used[strings.ToLower(f.Name)] {
			names[i] = "input_" + f.Name
		}
		if used[strings.ToLower(names[i])] {
			names[i] = fmt.Sprintf("input_%d_%s", i+1, f.Name)
		}
		used[strings.ToLower(names[i])] = true
	}
	return names
}

// AppendFields adds the user's fields to the text of a JSON object, whose own keys are taken.
func AppendFields(object []byte, fields []input.Field, taken []string) []byte {
	object = object[:len(object)-1]
	for i, name := range passedNames(fields, taken) {
		value := []byte(fields[i].JSON)
		if value == nil {
			value = encode(fields[i].Text)
		}
		object = appendMember(object, string(encode(name)), bytes.ToValidUTF8(value, []byte("\ufffd")))
	}
	return append(object, '}')
}

type jsonOutput struct {
	View
	keys []field
}

func (jsonOutput) Begin(input.Record) []byte { return nil }

func (o jsonOutput) Answer(number int64, record input.Record, report search.Report) []byte {
	row, keys, taken := o.numbered(number, record, report), o.keys, usualNames
	// What went wrong is said whether it was asked for or not.
	if row.Error != "" && !o.Fields.Has("error") {
		keys = slices.Concat(keys, Fields{"error"}.pick())
	} else if row.Partial != nil {
		if taken = FieldNames(); !o.Fields.Has("partial") {
			keys = slices.Concat(keys, Fields{"partial"}.pick())
		}
	}
	object := append(make([]byte, 0, 256), '{')
	for _, key := range keys {
		if value := key.json(row); value != nil && (row.Error == "" || slices.Contains(refusedNames, key.name)) {
			object = appendMember(object, `"`+key.name+`"`, value)
		}
	}
	if object = append(object, '}'); o.Fields.Has("extra") {
		object = AppendFields(object, record.Fields, taken)
	}
	return append(object, '\n')
}

// appendMember adds to an object that is not closed yet.
func appendMember(object []byte, key string, value []byte) []byte {
	if len(object) > 1 {
		object = append(object, ',')
	}
	return append(append(append(object, key...), ':'), value...)
}

// csvOutput gives a column to each field of the first record. Others go to "extra", as JSON.
type csvOutput struct {
	View
	columns []field
	passed  []string
}

func (o *csvOutput) taken() []string { return slices.Concat(usualNames, o.Fields) }

func (o *csvOutput) Begin(first input.Record) []byte {
	var names []string
	for _, column := range o.columns {
		names = append(names, column.name)
	}
	if o.Fields.Has("extra") {
		o.passed = passedNames(first.Fields, o.taken())
	}
	return CSVLine(append(names, o.passed...))
}

func (o *csvOutput) Answer(number int64, record input.Record, report search.Report) []byte {
	row, cells := o.numbered(number, record, report), make([]string, len(o.columns)+len(o.passed))
	var extra []input.Field
	if len(o.Fields) == 0 && row.Partial != nil { // the usual columns are a promise
		extra = append(extra, input.Field{Name: "partial", JSON: encode(row.Partial)})
	}
	for i, name := range passedNames(record.Fields, o.taken()) {
		if place := slices.Index(o.passed, name); place >= 0 {
			cells[len(o.columns)+place] = record.Fields[i].Text
		} else {
			extra = append(extra, record.Fields[i])
		}
	}
	if extra != nil {
		row.extra = string(AppendFields([]byte("{}"), extra, nil))
	}
	for i, column := range o.columns {
		if row.Error == "" || slices.Contains(refusedNames, column.name) {
			cells[i] = column.cell(row)
		}
	}
	return CSVLine(cells)
}

func orBlank[T int | string](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}

// JoinMoves writes moves with a space between them.
func JoinMoves(moves []Move) string { return strings.Trim(fmt.Sprint(moves), "[]") }

// CSVLine writes a row. A cell that a spreadsheet would run as a formula gets an apostrophe
// before it, unless it holds only numbers.
func CSVLine(cells []string) []byte {
	for i, cell := range cells {
		if cell != "" && strings.ContainsAny(cell[:1], "=+-@\t\r") && !onlyScores(cell) {
			cells[i] = "'" + cell
		}
	}
	var line bytes.Buffer
	_ = csv.NewWriter(&line).WriteAll([][]string{cells}) // a buffer cannot fail
	return line.Bytes()
}

// onlyScores is for a cell that begins as a formula does.
func onlyScores(cell string) bool { return scoreList().MatchString(cell) }

var scoreList = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(-|[+-]\d+(\.\d+)?([eE][+-]?\d+)?|[+-]\.\d+)( (-|\?|(~|[<>]=)?[+-]?\d+))*$`)
})
