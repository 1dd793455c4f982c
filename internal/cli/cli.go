// Package cli is inarow's command line. Each command has a file, and leaves its work to another package.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
	"golang.org/x/term"
)

const version = "1.0.0"

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Engine   engineCmd   `cmd:"" default:"withargs" help:"Speak UCI, UGI or CFP on stdin and stdout. This is the default."`
	Solve    solveCmd    `cmd:"" help:"Find the exact values of positions."`
	Analyze  analyzeCmd  `cmd:"" help:"Value positions under a limit of time, depth or nodes."`
	Review   reviewCmd   `cmd:"" help:"Judge each move of whole games, or grade another engine."`
	Serve    serveCmd    `cmd:"" help:"Play and analyse on a board in the browser."`
	Match    matchCmd    `cmd:"" help:"Play engines against each other."`
	Openings openingsCmd `cmd:"" help:"Write balanced starting positions for matches."`
	Book     bookCmd     `cmd:"" help:"Build, merge and verify opening books."`
	Train    trainCmd    `cmd:"" help:"Train an evaluation."`
	Perft    perftCmd    `cmd:"" help:"Count move sequences or distinct positions."`
	Bench    benchCmd    `cmd:"" help:"Time a fixed set of positions, or race another solver."`
	Compare  compareCmd  `cmd:"" help:"Search a position in many ways, side by side."`
	C4solver c4solverCmd `cmd:"" name:"c4solver" help:"Stand in for Pascal Pons's c4solver."`
}

// A console is a command's standard streams. Results go to out; progress and errors to err.
type console struct {
	in       io.Reader
	out, err io.Writer
}

func isTerminal(f *os.File, ok bool) bool { return ok && term.IsTerminal(int(f.Fd())) }

func (c *console) inIsTerminal() bool  { f, ok := c.in.(*os.File); return isTerminal(f, ok) }
func (c *console) outIsTerminal() bool { f, ok := c.out.(*os.File); return isTerminal(f, ok) }
func (c *console) errIsTerminal() bool { f, ok := c.err.(*os.File); return isTerminal(f, ok) }

// The exit statuses.
const (
	exitDone = iota
	exitFailed
	exitUsage
)

// A usageError is a command line that makes no sense.
type usageError struct{ error }

// errReported fails a command that has given its reasons on stderr already.
var errReported = errors.New("failed")

// interruptible returns a context that ends on Ctrl-C or a polite kill. A second signal ends the process.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// Main runs the program, and returns its exit status.
func Main(args []string, in io.Reader, out, errOut io.Writer) int {
	name, args := strings.TrimSuffix(filepath.Base(args[0]), ".exe"), args[1:]
	if name == "c4solver" {
		args = append([]string{name}, args...)
	}
	cores := runtime.GOMAXPROCS(0)
	// One to spare, so that input is read at once even while every core is searching.
	runtime.GOMAXPROCS(cores + 1)
	defer runtime.GOMAXPROCS(cores)

	helped := false
	parser := kong.Must(new(commands), kong.Name("inarow"), kong.Writers(out, errOut),
		kong.Description("Plays and solves Connect Four, tic-tac-toe and every other game of K in a row.\n\nExample: inarow solve --all -p 4453"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.Vars{"version": "inarow " + version, "cores": strconv.Itoa(cores)},
		kong.Exit(func(int) { helped = true }))
	command, err := parser.Parse(args)
	switch {
	case helped:
		return exitDone
	case err != nil:
		err = usageError{err}
	default:
		err = command.Run(&console{in, out, errOut})
	}

	var usage usageError
	switch {
	case err == nil:
		return exitDone
	case errors.As(err, &usage):
		fmt.Fprintf(errOut, "inarow: %v (see --help)\n", usage.error)
		return exitUsage
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(errOut, "inarow: interrupted")
	case !errors.Is(err, errReported):
		fmt.Fprintf(errOut, "inarow: %v\n", err)
	}
	return exitFailed
}
