package cli

import (
	"fmt"

	"inarow/board/notation"
	"inarow/protocol"
)

type engineCmd struct {
	gameFlag
	hashFlag
	Threads threadCount `default:"1" placeholder:"N" help:"Threads to use (default 1)."`
	aidFlags
	Notation notation.Style `default:"drop" placeholder:"STYLE" help:"How moves are written: drop (P@d1, the default), square (d1), letter (d) or number (4)."`
}

func (engineCmd) Help() string {
	return "The handshake (uci, ugi or cfp) picks the dialect; without one it is UCI.\n\n" +
		"Example:\n\n\tprintf 'position startpos moves 4 4 5 3\\ngo\\n' | inarow"
}

func (e *engineCmd) Run(c *console) error {
	options, err := e.options(e.game(), e.Hash, e.Threads)
	if err != nil {
		return err
	}
	name := "inarow " + version
	if c.inIsTerminal() {
		fmt.Fprintln(c.out, name+`: type "position startpos moves 4 4", then "d" or "go"; "help" lists the commands.`)
	}
	return protocol.Run(c.in, c.out, protocol.Config{Name: name, Game: e.game(), Notation: e.Notation, Options: options})
}
