// Inarow plays and solves Connect Four, tic-tac-toe and every other game of K in a row.
// With no arguments it is a UCI engine; see inarow --help for the rest.
package main

import (
	"os"

	"inarow/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args, os.Stdin, os.Stdout, os.Stderr)) }
