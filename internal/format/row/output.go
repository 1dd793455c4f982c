package row

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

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
		return jsonOutput{view}
	case "csv":
		return &csvOutput{View: view}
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

// ownNames are the fields of a row, in the order of the CSV.
var ownNames = []string{
	"row", "position", "score", "result", "winner", "win_in", "estimate", "to_move", "finished",
	"best", "scores", "line", "depth", "nodes", "time_ms", "error", "extra", "moves",
}

// passedNames keeps the user's fields from hiding ours, or each other.
func passedNames(fields []input.Field, taken []string) []string {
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
		if len(object) > 1 {
			object = append(object, ',')
		}
		key, _ := json.Marshal(name) // a string always encodes
		value := []byte(fields[i].JSON)
		if value == nil {
			value, _ = json.Marshal(fields[i].Text)
		}
		object = append(append(append(object, key...), ':'), bytes.ToValidUTF8(value, []byte("\ufffd"))...)
	}
	return append(object, '}')
}

type jsonOutput struct{ View }

func (jsonOutput) Begin(input.Record) []byte { return nil }

func (o jsonOutput) Answer(row int64, record input.Record, report search.Report) []byte {
	var object []byte // these types always encode
	if record.Err != nil {
		object, _ = json.Marshal(struct {
			Number   int64  `json:"row"`
			Position string `json:"position"`
			Score    *int   `json:"score"`
			Error    string `json:"error"`
		}{row, record.Text, nil, record.Err.Error()})
	} else {
		object, _ = json.Marshal(struct {
			Number int64 `json:"row"`
			Row
		}{row, o.Row(record.Text, record.Position, report)})
	}
	return append(AppendFields(object, record.Fields, ownNames), '\n')
}

// csvOutput gives a column to each field of the first record. Others go to "extra", as JSON.
type csvOutput struct {
	View
	passed []string
}

func (o *csvOutput) Begin(first input.Record) []byte {
	o.passed = passedNames(first.Fields, ownNames)
	return CSVLine(slices.Concat(ownNames[:len(ownNames)-1], o.passed))
}

func (o *csvOutput) Answer(number int64, record input.Record, report search.Report) []byte {
	cells := map[string]string{"row": strconv.FormatInt(number, 10), "position": record.Text}
	if record.Err != nil {
		cells["error"] = record.Err.Error()
	} else {
		row := o.Row(record.Text, record.Position, report)
		cells["score"], cells["result"], cells["winner"] = orBlank(row.Score), row.Result, orBlank(row.Winner)
		cells["win_in"], cells["estimate"] = orBlank(row.WinIn), orBlank(row.Estimate)
		cells["to_move"], cells["finished"] = row.ToMove, strconv.FormatBool(row.Finished)
		cells["best"], cells["line"] = JoinMoves(row.Best), JoinMoves(row.Line)
		cells["nodes"], cells["time_ms"] = fmt.Sprint(row.Nodes), strconv.FormatFloat(row.TimeMS, 'f', -1, 64)
		if row.Depth > 0 {
			cells["depth"] = strconv.Itoa(row.Depth)
		}
		if o.All {
			cells["scores"] = strings.Join(o.scores(record.Position, report), " ")
		}
	}
	var extra []input.Field
	for i, name := range passedNames(record.Fields, ownNames) {
		if cells[name] = record.Fields[i].Text; !slices.Contains(o.passed, name) {
			extra = append(extra, record.Fields[i])
		}
	}
	if extra != nil {
		cells["extra"] = string(AppendFields([]byte("{}"), extra, nil))
	}
	line := slices.Concat(ownNames[:len(ownNames)-1], o.passed)
	for i, name := range line {
		line[i] = cells[name]
	}
	return CSVLine(line)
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

func onlyScores(cell string) bool {
	return !slices.ContainsFunc(strings.Split(cell, " "), func(word string) bool {
		_, err := strconv.ParseFloat(strings.TrimLeft(word, "~<>="), 64)
		return err != nil && word != "-"
	}) && cell[0] != '='
}
