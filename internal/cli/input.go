package cli

import (
	"fmt"

	"inarow/internal/format/input"
)

// inputFlags are those of every command that reads positions.
type inputFlags struct {
	Files     []string `arg:"" optional:"" name:"file" help:"Files of positions; stdin if there are none, or for -."`
	Positions []string `short:"p" name:"position" sep:"none" placeholder:"POSITION" help:"A position, in any form that a file may hold. May be repeated."`
	gameFlag
	baseFlag
	Input  input.Format `placeholder:"FORMAT" help:"How to read, where that is in doubt: moves, list, fen, json, cfp, rows, columns, diagram, csv or pgn."`
	Column string       `placeholder:"NAME" help:"The CSV column or JSON key that holds the position; with no header, its number."`
	Layout input.Layout `placeholder:"NAME" help:"Whose arrays they are: kaggle, alphazero, pgx, bitbully, bottom-up, pettingzoo, planes or openspiel."`
	First  input.Stone  `placeholder:"STONE" help:"The first player's stone on a board, such as o, y, 2 or -1. The default is x, r or 1."`
}

func (f inputFlags) source(c *console) (*input.Source, error) {
	s := &input.Source{
		Positions: f.Positions, Files: f.Files, Stdin: c.in,
		Options: input.Options{
			Game: f.game(), Style: f.style(), Format: f.Input, Column: f.Column, Layout: f.Layout, First: f.First,
			Flags: []string{"game", "zero-based", "input", "column", "layout", "first"},
		},
	}
	return s, s.Check()
}

// refuse reports a record's error, and returns the error for the command to end with.
func (c *console) refuse(item input.Item) error {
	fmt.Fprintf(c.err, "inarow: %s: %v\n", item.Where(), item.Err)
	return errReported
}
