// Package review writes judged moves as text, rows and plots.
package review

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"inarow/board"
	"inarow/internal/coach"
	"inarow/internal/format/chart"
	"inarow/internal/format/input"
	"inarow/internal/format/row"
	"inarow/search"
)

// A Printer writes reviews as text, jsonl or csv.
type Printer struct {
	Format string
	View   row.View
}

type moveRow struct {
	Ply     int           `json:"ply"`
	Player  string        `json:"player"`
	Move    row.Move      `json:"move"`
	Verdict coach.Verdict `json:"verdict"`
	Proved  bool          `json:"proved"`
	Best    []row.Move    `json:"best"`
	Before  row.Value     `json:"before"`
	After   row.Value     `json:"after"`
	Reason  string        `json:"reason"`
	Theme   coach.Theme   `json:"theme"`
	Line    []row.Move    `json:"line"`
	Name    string        `json:"name,omitempty"`
	Opening bool          `json:"opening,omitempty"`
}

// A player is one side of a game, with the name that its PGN gives.
type player struct {
	coach.Tally
	Name string `json:"name,omitempty"`
}

func (p player) String() string {
	if p.Name == "" {
		return p.Tally.String()
	}
	return fmt.Sprintf("%v, by %q", p.Tally, p.Name)
}

func playersOf(record input.Record) (players [2]player) {
	for side, tag := range [...]string{"White", "Black"} {
		if name, _ := record.Field(tag); name != "?" {
			players[side].Name = name
		}
	}
	return players
}

// inOpening reports whether a match gave the players this move, so that it is not theirs.
func inOpening(record input.Record, j coach.Judgement) bool {
	text, _ := record.Field("OpeningPlies")
	plies, _ := strconv.Atoi(text) // else there are none
	return j.Position.Ply()-record.Start.Ply() < min(plies, len(record.Moves))
}

func (p Printer) row(j coach.Judgement) moveRow {
	name := func(move board.Square) row.Move { return row.Move(p.View.Style.Move(j.Position.Game(), move)) }
	r := moveRow{
		Ply: j.Position.Ply() + 1, Player: j.Position.Mover().String(), Move: name(j.Move), Verdict: j.Verdict, Proved: j.Proved(),
		Before: row.NewValue(j.Position, j.Before), After: row.NewValue(j.Position, j.After), Reason: j.Reason.Text, Theme: j.Reason.Theme,
	}
	for _, move := range j.Reason.Line {
		r.Line = append(r.Line, name(move))
	}
	for _, move := range j.Best {
		r.Best = append(r.Best, name(move))
	}
	return r
}

var csvNames = []string{"row", "position", "ply", "player", "move", "verdict", "proved", "best", "before", "after", "error", "extra", "reason", "theme", "line", "name", "opening"}

// Header returns what stands before all reviews.
func (p Printer) Header() []byte {
	if p.Format != "csv" {
		return nil
	}
	return row.CSVLine(slices.Clone(csvNames))
}

// Game returns the review of a record, or the row of its error.
func (p Printer) Game(number int, record input.Record, judged []coach.Judgement) []byte {
	players, rows := playersOf(record), []moveRow{}
	for _, j := range judged {
		r, mover := p.row(j), &players[j.Position.Mover()]
		if r.Opening = inOpening(record, j); !r.Opening {
			mover.Add(j.Verdict)
			r.Name = mover.Name
		}
		rows = append(rows, r)
	}
	problem := ""
	if record.Err != nil {
		problem = record.Err.Error()
	}
	switch {
	case p.Format == "jsonl":
		object, _ := json.Marshal(struct { // these types always encode
			Row      int       `json:"row"`
			Position string    `json:"position"`
			Moves    []moveRow `json:"moves"`
			First    player    `json:"first"`
			Second   player    `json:"second"`
			Error    string    `json:"error,omitempty"`
		}{number, record.Text, rows, players[board.First], players[board.Second], problem})
		return append(row.AppendFields(object, record.Fields, []string{"row", "position", "moves", "first", "second", "error"}), '\n')
	case p.Format == "csv":
		return p.csvRows(number, record, judged, rows, problem)
	case record.Err != nil:
		return nil
	}
	const columns = "%4v  %-6v  %-4v  %-8v  %6v  %6v  %v"
	lines := []string{record.Text, fmt.Sprintf(columns, "ply", "player", "move", "verdict", "before", "after", "better")}
	for i, j := range judged {
		verdict, others := verdictText(j), better(rows[i])
		if rows[i].Opening {
			verdict, others = "opening", ""
		}
		lines = append(lines, strings.TrimRight(fmt.Sprintf(columns, rows[i].Ply, rows[i].Player, rows[i].Move, verdict,
			p.View.Score(j.Before), p.View.Score(j.After), others), " "))
	}
	lines = append(lines, fmt.Sprint("first:  ", players[board.First]), fmt.Sprint("second: ", players[board.Second]))
	for _, r := range rows {
		if r.Verdict == coach.Blunder && !r.Opening {
			lines = append(lines, fmt.Sprintf("reason for ply %d: %s Line: %s", r.Ply, r.Reason, row.JoinMoves(r.Line)))
		}
	}
	return []byte(strings.Join(lines, "\n") + "\n\n")
}

// Answer returns the review of an engine's move in a record's position.
func (p Printer) Answer(number int, record input.Record, judged []coach.Judgement) []byte {
	if p.Format != "text" || record.Err != nil {
		return p.Game(number, record, judged)
	}
	r := p.row(judged[0])
	if r.Verdict == coach.Best {
		return fmt.Appendf(nil, "%s %s %s\n", record.Text, r.Move, verdictText(judged[0]))
	}
	return fmt.Appendf(nil, "%s %s %s (better: %s)\n", record.Text, r.Move, verdictText(judged[0]), better(r))
}

func verdictText(j coach.Judgement) string {
	if !j.Proved() {
		return string(j.Verdict) + "?"
	}
	return string(j.Verdict)
}

func better(r moveRow) string {
	if r.Verdict == coach.Best {
		return ""
	}
	return row.JoinMoves(r.Best)
}

func (p Printer) csvRows(number int, record input.Record, judged []coach.Judgement, rows []moveRow, problem string) (text []byte) {
	extra := ""
	if len(record.Fields) > 0 {
		extra = string(row.AppendFields([]byte("{}"), record.Fields, nil))
	}
	if len(judged) == 0 {
		return row.CSVLine([]string{strconv.Itoa(number), record.Text, "", "", "", "", "", "", "", "", problem, extra, "", "", "", "", ""})
	}
	for i, j := range judged {
		r := rows[i]
		text = append(text, row.CSVLine([]string{
			strconv.Itoa(number), record.Text, strconv.Itoa(r.Ply), r.Player, string(r.Move), string(r.Verdict),
			strconv.FormatBool(r.Proved), row.JoinMoves(r.Best), p.View.Score(j.Before), p.View.Score(j.After), "", extra,
			r.Reason, string(r.Theme), row.JoinMoves(r.Line), r.Name, strconv.FormatBool(r.Opening),
		})...)
	}
	return text
}

// Panel draws a game's value for the first player, move by move.
func Panel(title string, record input.Record, judged []coach.Judgement) chart.Panel {
	value, blunders := chart.Series{Name: "value", NoMarks: true}, chart.Series{Name: "blunder", OnlyMarks: true}
	panel := chart.Panel{Title: title, X: "moves played", Y: "exact score, for the first player"}
	exact := !slices.ContainsFunc(judged, func(j coach.Judgement) bool { return !j.Proved() })
	if !exact {
		panel.Y = fmt.Sprintf("estimate, for the first player (±%d: proved)", coach.DecidedValue)
	}
	point := func(j coach.Judgement, ply int, s search.Score) chart.Point {
		y := coach.OnEstimateScale(s)
		if exact {
			y = s.Lower
		}
		return chart.Point{X: float64(ply), Y: float64(y * (1 - 2*int(j.Position.Mover())))}
	}
	for i, j := range judged {
		if i == 0 {
			value.Points = append(value.Points, point(j, j.Position.Ply(), j.Before))
		}
		after := point(j, j.Position.Ply()+1, j.After)
		if value.Points = append(value.Points, after); j.Verdict == coach.Blunder && !inOpening(record, j) {
			blunders.Points = append(blunders.Points, after)
		}
	}
	panel.Series = []chart.Series{value, blunders}
	return panel
}
