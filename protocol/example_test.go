package protocol_test

import (
	"log"
	"os"
	"strings"

	"inarow/protocol"
)

func ExampleRun() {
	commands := "position startpos moves 1 2 1 2 1 2 1\nquery result\ngo\n"
	if err := protocol.Run(strings.NewReader(commands), os.Stdout, protocol.Config{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// response p1win
	// info depth 0 score mate 0
	// bestmove (none)
}
