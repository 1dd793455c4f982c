// Package api answers the page's questions. It knows nothing of how they arrive.
package api

import (
	"context"
	"encoding/json"
	"fmt"

	"inarow/search"
)

// A Service holds the engines that answer. Goroutines may share it.
type Service struct {
	engines *pool
	book    *bookReader
}

// New divides the memory and the threads among so many searches. Close gives the memory back.
func New(hashMiB, threads, searches int) (*Service, error) {
	searches = min(searches, hashMiB)
	engines, err := newPool(searches, search.Options{HashMiB: hashMiB / searches, Threads: threads / searches})
	if err != nil {
		return nil, err
	}
	return &Service{engines, newBookReader()}, nil
}

// Close waits for the searches, whose contexts must have ended.
func (s *Service) Close() {
	s.engines.close()
	s.book.close()
}

// A Reply takes an answer: one JSON value, or rows of them. It has no errors: if the client
// has left, the request's context ends the search.
type Reply interface {
	BeginRows()
	Send(value []byte)
}

// A Refusal is an error that is the request's fault, with its HTTP status.
type Refusal struct {
	Status int
	Cause  string
}

func (r Refusal) Error() string { return r.Cause }

const (
	statusBadRequest = 400
	statusNotFound   = 404
	statusTooLarge   = 413
	statusBusy       = 429
)

// routes take the parameters that name a position, and the extra ones.
var routes = map[string]struct {
	answer func(*Service, context.Context, Reply, query) error
	extra  []string
}{
	"analyze": {(*Service).analyze, []string{"movetime", "stream"}},
	"move":    {(*Service).move, []string{"movetime", "level"}},
	"explain": {(*Service).explain, []string{"movetime"}},
	"judge":   {(*Service).judge, []string{"movetime"}},
	"puzzle":  {(*Service).puzzle, []string{"seed"}},
	"game":    {(*Service).describeGame, nil},
}

// Answer serves a route, given the query of its URL.
func (s *Service) Answer(ctx context.Context, name, rawQuery string, reply Reply) error {
	route, ok := routes[name]
	if !ok {
		return Refusal{statusNotFound, "no such route: use /api/analyze, /api/move, /api/game, /api/explain, /api/judge or /api/puzzle"}
	}
	q, err := parseQuery(rawQuery, append([]string{"game", "position", "input", "zero-based", "column", "layout", "first"}, route.extra...))
	switch {
	case err != nil:
		return Refusal{statusBadRequest, err.Error()}
	case q.moveTime > MaxMoveTime:
		return Refusal{statusTooLarge, fmt.Sprintf("movetime is at most %g s", MaxMoveTime.Seconds())}
	}
	return route.answer(s, ctx, reply, q)
}

func encode[T ChosenMove | GameView | Explanation | JudgementView | PuzzleView](value T) []byte {
	body, _ := json.Marshal(value) // these types always encode
	return append(body, '\n')
}
