package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"

	"inarow/internal/batch"
	"inarow/internal/format/input"
	"inarow/internal/format/row"
	"inarow/search"
)

// inputFlags are those of every command that reads positions.
type inputFlags struct {
	Files     []string `arg:"" optional:"" name:"file" help:"Files of positions; stdin if there are none, or for -."`
	Positions []string `short:"p" name:"position" sep:"none" placeholder:"POSITION" help:"A position, in any form that a file may hold. May be repeated."`
	gameFlag
	baseFlag
	Input  input.Format `placeholder:"FORMAT" help:"How to read, where that is in doubt: moves, fen, json, cfp, rows, columns, diagram, csv or pgn."`
	Column string       `placeholder:"NAME" help:"The CSV column or JSON key that holds the position."`
}

func (f inputFlags) source(c *console, scored bool) (*input.Source, error) {
	s := &input.Source{
		Positions: f.Positions, Files: f.Files, Stdin: c.in,
		Options: input.Options{Game: f.game(), Style: f.style(), Format: f.Input, Column: f.Column, Scored: scored},
	}
	return s, s.Check()
}

// rowFlags are what solve and analyze share.
type rowFlags struct {
	inputFlags
	hashFlag
	threadsFlag
	bookFlags
	All    bool       `help:"Give a score for each column or cell."`
	Check  bool       `help:"Compare with the score that each position comes with."`
	Output string     `enum:"auto,text,jsonl,csv,board" default:"auto" placeholder:"FORMAT" help:"text, jsonl, csv or board. The default is text, or jsonl with --fields, or board for one -p on a terminal."`
	Fields row.Fields `placeholder:"NAME,..." help:"Only these fields of a jsonl or csv row, and only the work that they need."`
	Out    string     `placeholder:"FILE" help:"Write to this file, in a way that can be resumed."`
	Resume bool       `help:"Go on where an earlier run with this --out ended."`
	Shard  shard      `default:"1/1" placeholder:"I/N" help:"Answer only every Nth position, from the Ith."`
}

// settle fills in what depends on the terminal.
func (f *rowFlags) settle(c *console) error {
	if f.Output == "auto" && f.Fields != nil {
		f.Output = "jsonl"
	} else if f.Output == "auto" {
		if f.Output = "text"; f.Out == "" && c.outIsTerminal() && f.isSingle(c) {
			f.Output = "board"
		}
	}
	if f.Fields != nil && !f.hasRows() {
		return usageError{errors.New("--fields is for --output jsonl or csv")}
	} else if f.Fields != nil {
		f.All = f.Fields.Has("scores", "moves") || f.All && (f.Check || f.Fields.Has("best"))
	}
	if f.Resume && f.Out == "" {
		return usageError{errors.New("--resume needs --out")}
	}
	out, err := os.Stat(f.Out)
	for _, name := range f.Files {
		if in, _ := os.Stat(name); err == nil && os.SameFile(in, out) {
			return usageError{fmt.Errorf("--out would overwrite the input, %s", name)}
		}
	}
	return nil
}

func (f *rowFlags) hasRows() bool { return f.Output == "jsonl" || f.Output == "csv" }

func (f *rowFlags) showsAll() bool { return f.All || f.Output == "board" }

// wanted says which moves the output needs, and whether it needs a line.
func (f *rowFlags) wanted() (detail search.Detail, line bool) {
	line = f.hasRows() && f.Fields.Has("line")
	switch {
	case f.showsAll():
		return search.AllMoves, line
	case f.hasRows() && f.Fields.Has("best"):
		return search.BestMoves, line
	case line:
		return search.OneBestMove, line
	}
	return search.ScoreOnly, line
}

func (f *rowFlags) view() row.View {
	return row.View{Style: f.style(), All: f.showsAll(), Fields: f.Fields}
}

// isSingle reports whether the input is known to be one position.
func (f *rowFlags) isSingle(c *console) bool {
	if len(f.Files) == 0 {
		return len(f.Positions) == 1
	}
	const small = 1 << 10
	info, err := os.Stat(f.Files[0])
	source, _ := f.source(c, f.Check)
	return err == nil && len(f.Files) == 1 && info.Size() < small && source.Count(context.Background()) == 1
}

// run answers the input. The command's own settings are those that change its answers.
func (f *rowFlags) run(ctx context.Context, c *console, view row.View, settings string, answerers []batch.Answerer) error {
	source, err := f.source(c, f.Check)
	if err != nil {
		return err
	}
	meter := c.newMeter("positions")
	meter.visible = meter.visible && (f.Out != "" || !c.outIsTerminal()) // rows on the screen are their own progress
	defer meter.hide()
	var total atomic.Int64
	if meter.visible {
		go func() { total.Store(source.Count(ctx)) }()
	}
	job := batch.Job{
		Source: source, Answerers: answerers, View: view, Output: row.NewOutput(f.Output, view), Check: f.Check,
		Shard: f.Shard.index, Shards: f.Shard.count, Out: c.out, Rest: c.out,
		Complain: func(err error) {
			meter.hide()
			fmt.Fprintf(c.err, "inarow: %v\n", err)
		},
	}
	var out *batch.OutFile
	if f.Out != "" {
		settings += fmt.Sprintf(" game=%v zero-based=%t input=%s column=%s all=%t check=%t output=%s shard=%d/%d",
			f.game(), f.ZeroBased, f.Input, f.Column, f.showsAll(), f.Check, f.Output, f.Shard.index, f.Shard.count)
		if f.Fields != nil {
			settings += " fields=" + strings.Join(f.Fields, ",")
		}
		if out, err = batch.OpenOut(f.Out, settings, f.Resume); err != nil {
			return err
		}
		job.Out, job.From = out, out.From()
	}
	job.Checkpoint = func(mark batch.Mark) error {
		if meter.show(mark.Records, total.Load()); out == nil {
			return nil
		}
		return out.Checkpoint(mark)
	}
	mark, err := job.Run(ctx)
	if out != nil && (err == nil || errors.Is(err, context.Canceled)) {
		err = errors.Join(err, out.Finish(mark))
	}
	if job.From.Failures > 0 {
		job.Complain(fmt.Errorf("%d positions failed before the job was resumed", job.From.Failures))
	}
	if err == nil && mark.Failures > 0 {
		return errReported
	}
	return err
}

// refuse reports a record's error, and returns the error for the command to end with.
func (c *console) refuse(item input.Item) error {
	fmt.Fprintf(c.err, "inarow: %s: %v\n", item.Where(), item.Err)
	return errReported
}
