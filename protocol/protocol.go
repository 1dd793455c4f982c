// Package protocol speaks UCI, UGI and CFP over a reader and a writer. docs/protocol.md
// describes the commands and options.
package protocol

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"inarow/board"
	"inarow/board/notation"
	"inarow/search"
)

// A Config is how a session begins. A client can change all of it but the name.
type Config struct {
	Name     string      // for the handshake; "inarow" if empty
	Game     *board.Game // Connect Four if nil
	Notation notation.Style
	Options  search.Options
}

// A session is one client's state. Only the command loop touches it.
type session struct {
	settings
	defaults settings
	name     string
	dialect  dialect
	out      *output

	requests <-chan request // nil after the end of input
	backlog  []request      // read ahead while a go was waiting its turn
	quitting bool

	position    board.Position
	positionErr error // why the last position was refused

	engine *search.Engine
	// What a client asks of a busy engine is done before the next search.
	wantsNewGame, wantsClear bool
	thinking                 *thinking // nil when idle
}

// Run serves commands from in until quit or the end of input. It returns an error only if out fails.
// It may leave a goroutine blocked on a read of in.
func Run(in io.Reader, out io.Writer, config Config) error {
	requests, done := make(chan request), make(chan struct{})
	defer close(done)
	go readRequests(in, requests, done)

	initial := newSettings(config)
	s := &session{
		settings: initial, defaults: initial, name: cmp.Or(config.Name, "inarow"), dialect: uci,
		out: &output{w: out, broken: make(chan struct{})}, requests: requests,
		position: initial.game.Start(), engine: search.New(initial.options),
	}
	defer s.engine.Close()
	s.loop()
	s.stop()
	return s.out.err
}

func (s *session) loop() {
	for !s.quitting {
		if len(s.backlog) > 0 {
			next := s.backlog[0]
			s.backlog = s.backlog[1:]
			s.handle(next)
		} else if s.requests == nil {
			s.awaitIdle()
			return
		} else {
			s.awaitEvent(s.requests, nil, nil)
		}
	}
}

// awaitEvent waits for a request, which it adds to the backlog, for the search's result,
// for the pulse, or for the timer. It reports whether it was the timer.
func (s *session) awaitEvent(requests <-chan request, pulse, timer <-chan time.Time) bool {
	var results <-chan []string
	if s.thinking != nil {
		results = s.thinking.result
	}
	select {
	case r, open := <-requests:
		if open {
			s.backlog = append(s.backlog, r)
		} else {
			s.requests = nil
		}
	case lines := <-results:
		s.searchEnded(lines)
	case <-s.out.broken:
		s.quitting = true
	case <-pulse:
		s.out.send(s.thinking.status(s.engine))
	case <-timer:
		return true
	}
	return false
}

// awaitIdle stops an unbounded search, and lets a bounded one finish.
//
// A script has written all its lines already, and means them in order. A live client that says
// stop, quit or isready means now. What tells them apart is that a script's input soon ends.
func (s *session) awaitIdle() {
	const (
		maxBacklog = 256
		patience   = 20 * time.Millisecond
		pulsePause = time.Second
	)
	urgent := func(r request) bool { return r.is("stop") || r.is("quit") || r.is("isready") }
	var timer <-chan time.Time
	for s.thinking != nil && !s.quitting {
		requests, pulse := s.requests, (<-chan time.Time)(nil)
		if len(s.backlog) >= maxBacklog {
			requests = nil
		}
		if requests == nil { // only a write can now show that the client has gone
			pulse = time.After(pulsePause)
		}
		if timer == nil && slices.ContainsFunc(s.backlog, urgent) {
			timer = time.After(patience)
		}
		if s.thinking.holding {
			s.stop()
		} else if s.awaitEvent(requests, pulse, timer) && requests != nil {
			i := slices.IndexFunc(s.backlog, urgent)
			if timer = nil; s.backlog[i].is("isready") {
				s.backlog = slices.Delete(s.backlog, i, i+1)
				s.out.send("readyok")
			} else {
				s.stop()
			}
		}
	}
}

var (
	commands = []string{
		"uci", "ugi", "cfp", "ucinewgame", "uginewgame", "cfpnewgame", "isready", "setoption", "position",
		"go", "stop", "ponderhit", "query", "debug", "register", "quit",
	}
	commandsForPeople = []string{"d", "eval", "help"}
)

func (s *session) handle(r request) {
	if r.err != nil {
		if r.is("position") {
			s.positionErr = r.err
		}
		s.out.fail(r.err)
		return
	}
	if len(r.words) == 0 {
		return
	}
	command, args := strings.ToLower(r.words[0]), r.words[1:]
	if s.thinking != nil && !s.thinking.holding && (command == "query" || slices.Contains(commandsForPeople, command)) {
		s.awaitIdle() // so that a script's output comes in its order
	}
	switch command {
	case uci.name:
		s.shakeHands(uci)
	case ugi.name:
		s.shakeHands(ugi)
	case cfp.name:
		s.shakeHands(cfp)
	case "ucinewgame", "uginewgame", "cfpnewgame":
		s.wantsNewGame = true
	case "isready":
		s.getReady()
	case "setoption":
		s.setOption(r.text)
	case "position":
		s.setPosition(args)
	case "go":
		s.startThinking(args)
	case "stop":
		s.stop()
	case "ponderhit":
		s.ponderHit()
	case "query":
		s.query(args)
	case "d":
		s.draw()
	case "eval":
		s.explain()
	case "help":
		s.out.send(help)
	case "debug", "register": // part of UCI, with nothing to do here
	case "quit":
		s.quitting = true
	default:
		s.out.fail(fmt.Errorf("unknown command %.40q: try help", r.words[0]))
	}
}

func (s *session) shakeHands(d dialect) {
	s.dialect = d
	lines := []string{"id name " + s.name, "id author the inarow authors"}
	for _, o := range options {
		lines = append(lines, "option name "+o.name+" type "+o.describe(&s.defaults))
	}
	s.out.send(append(lines, d.name+"ok")...)
}

func (s *session) getReady() {
	if s.thinking == nil {
		s.catchUp()
		if err := s.engine.Prepare(s.game); err != nil {
			s.fallBack(err)
		}
	}
	s.out.send("readyok")
}

// catchUp passes an idle engine what the client has asked since its last search.
func (s *session) catchUp() {
	s.engine.Configure(s.options)
	if s.wantsClear {
		s.engine.Clear()
	} else if s.wantsNewGame {
		s.engine.NewGame()
	}
	s.wantsClear, s.wantsNewGame = false, false
}

// fallBack goes on with the default Hash after a larger one could not be had.
func (s *session) fallBack(err error) {
	s.options.HashMiB = search.DefaultHashMiB
	s.engine.Configure(s.options)
	s.out.fail(fmt.Errorf("%w; Hash is now %d", err, s.options.HashMiB))
}

func (s *session) style() notation.Style {
	if s.dialect.columnsFrom0 {
		return notation.NumberFrom0
	}
	return s.notation
}
