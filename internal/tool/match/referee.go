package match

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"inarow/board"
	"inarow/internal/engineproc"
	"inarow/internal/tool/match/opening"
)

// timeLoss is the fault of an engine that answers, but too late.
const timeLoss engineproc.FaultKind = "loss on time"

// lateGrace is how long a move is awaited after the flag has fallen, to tell a slow engine from a hung one.
const lateGrace = time.Second

// A game is one finished game.
type game struct {
	number  int
	opening opening.Opening
	moves   []board.Square     // those of the opening too
	replies []engineproc.Reply // for the others; not kept when a match is resumed
	points  int                // the first player's, in halves
	fault   *engineproc.Fault  // the loser's, if that is what ended the game
}

func (g game) loser() board.Side { return board.Side(g.points / 2) }

// A table plays one game at a time, and keeps the engines running between games.
type table struct {
	number   int // from 1
	log      *dialogueLog
	config   *Config
	schedule schedule
	engines  map[int]*engineproc.Engine // by player
}

func (t *table) close() {
	for player := range t.engines {
		t.dismiss(player)
	}
}

func (t *table) dismiss(player int) {
	t.engines[player].Close()
	delete(t.engines, player)
}

// seat leaves exactly these players' engines running.
func (t *table) seat(ctx context.Context, players ...int) error {
	for player := range t.engines {
		if !slices.Contains(players, player) {
			t.dismiss(player)
		}
	}
	for _, player := range players {
		if t.engines[player] != nil {
			continue
		}
		p := t.config.Players[player]
		p.Engine.Patience, p.Engine.Listen = t.config.Timeout, t.log.listener(t.number, p.Name)
		engine, err := engineproc.Start(ctx, p.Engine, t.config.Game)
		if err != nil {
			return cannotStart(p, err)
		}
		t.engines[player] = engine
	}
	return nil
}

func cannotStart(p Player, cause error) error {
	return fmt.Errorf("engine %s cannot start: %w", p.Name, cause)
}

// play referees a game. An engine's fault is a result; an error ends the match.
func (t *table) play(ctx context.Context, number int, o opening.Opening) (game, error) {
	seats := t.schedule.seats(number)
	g := game{number: number, opening: o, moves: slices.Clone(o.Moves), points: 1}
	if err := t.seat(ctx, seats[:]...); err != nil {
		return g, err
	}
	forfeit := func(side board.Side, err error) (game, error) {
		if !errors.As(err, &g.fault) {
			return g, err
		}
		t.dismiss(seats[side])
		g.points = 2 * int(side)
		return g, nil
	}

	var clocks [2]engineproc.Clock
	for side, player := range seats {
		clocks[side] = t.config.Players[player].Limit.firstClock()
		if err := t.engines[player].NewGame(ctx); err != nil {
			return forfeit(board.Side(side), err)
		}
	}
	p := o.Position()
	for !p.Over() {
		reply, err := t.ask(ctx, g, p.Mover(), &clocks)
		if err != nil {
			return forfeit(p.Mover(), err)
		}
		p, g.moves, g.replies = p.Play(reply.Move), append(g.moves, reply.Move), append(g.replies, reply)
	}
	if p.Lost() {
		g.points = 2 * int(p.Mover())
	}
	return g, nil
}

// ask gets a move, and charges it to the mover's clock.
func (t *table) ask(ctx context.Context, g game, mover board.Side, clocks *[2]engineproc.Clock) (engineproc.Reply, error) {
	seats := t.schedule.seats(g.number)
	engine, limit, clock := t.engines[seats[mover]], t.config.Players[seats[mover]].Limit, &clocks[mover]
	limits, allowed, timed := limit.ForFirstMove(), limit.MoveTime, limit.MoveTime > 0 || limit.hasClock()
	if limit.Moves > 0 {
		limits.MovesToGo -= len(g.replies) / 2 % limit.Moves
	}
	if limit.hasClock() {
		if *limits.Clocks = *clocks; !t.config.Players[seats[mover.Other()]].Limit.hasClock() {
			limits.Clocks[mover.Other()] = *clock
		}
		if allowed == 0 || clock.Left < allowed {
			allowed = clock.Left
		}
	}
	if timed {
		limits.Timeout = allowed + t.config.Margin + lateGrace
	}
	reply, err := engine.Go(ctx, g.opening.Start, g.moves, limits)
	if err == nil && timed && reply.Elapsed > allowed+t.config.Margin {
		detail := fmt.Sprintf("took %v with %v left", reply.Elapsed.Round(time.Millisecond), allowed.Round(time.Millisecond))
		err = engine.Fault(timeLoss, detail)
	}
	if clock.Left = max(clock.Left-reply.Elapsed, 0) + clock.Increment; limits.MovesToGo == 1 {
		clock.Left += limit.Time
	}
	return reply, err
}
