package protocol

import "time"

// A dialect is all that differs between the protocols. Its name is its handshake.
type dialect struct {
	name string
	// timeUnit is what a time of 1 means.
	timeUnit time.Duration
	// mateInPlies counts a mate in plies, not in the winner's moves.
	mateInPlies bool
	// namesPonderMove adds the expected reply to the move.
	namesPonderMove bool
	// waitsForStop holds every move until the client says stop.
	waitsForStop bool
	// columnsFrom0 reads and writes moves as column numbers from 0, whatever Notation says.
	columnsFrom0 bool
	// describesVariant answers a choice of game with its size and starting position.
	describesVariant bool
}

var (
	uci = dialect{name: "uci", timeUnit: time.Millisecond, namesPonderMove: true, describesVariant: true}
	ugi = dialect{name: "ugi", timeUnit: time.Millisecond, mateInPlies: true}
	cfp = dialect{name: "cfp", timeUnit: time.Second, waitsForStop: true, columnsFrom0: true}
)
