package match

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"inarow/internal/engineproc"
	"inarow/internal/interrupt"
	"inarow/internal/tool/match/opening"
)

// A runner is one call of Run.
type runner struct {
	config    *Config
	schedule  schedule
	standings *Standings
	supply    *supply
	log       *dialogueLog
	journal   *journal     // nil without a PGN
	earlier   map[int]bool // the games that a resumed match has played already
}

// An assignment is the games of one pair that are still to be played.
type assignment struct {
	games   []int
	opening opening.Opening
}

// Run plays a match that has passed Check. If ctx ends or something fails in mid-match,
// it returns the standings so far with the error. No engine is running when it returns.
func Run(ctx context.Context, config Config) (_ *Standings, err error) {
	r := &runner{config: &config, schedule: newSchedule(len(config.Players)), supply: newSupply(&config), earlier: map[int]bool{}}
	defer r.supply.close()
	r.standings = newStandings(r.config, r.schedule)

	files := describeFiles(r.config) // before an engine can write any
	if r.log, err = openLog(r.config); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.log.close()) }()

	// Every engine shows that it starts before a result is touched.
	first := r.newTable(1)
	defer first.close()
	for player := range config.Players {
		if err := first.seat(ctx, 0, player); err != nil {
			return nil, err
		}
	}
	if config.PGN == "" {
		return r.standings, r.play(ctx, first)
	}
	if r.journal, err = openJournal(r.config, r.schedule, files, r.recall); err != nil {
		return nil, err
	}
	return r.standings, errors.Join(r.play(ctx, first), r.journal.close())
}

func (r *runner) newTable(number int) *table {
	return &table{number: number, log: r.log, config: r.config, schedule: r.schedule, engines: map[int]*engineproc.Engine{}}
}

// recall counts a game of an earlier run.
func (r *runner) recall(g game) error {
	if r.earlier[g.number] {
		return fmt.Errorf("round %d is there twice", g.number+1)
	}
	r.earlier[g.number] = true
	r.supply.recall(r.schedule.opening(g.number/2), g.opening)
	r.standings.add(g)
	return nil
}

// play runs the tables, and records their games until none is left or the test is decided.
func (r *runner) play(ctx context.Context, first *table) error {
	if r.showProgress(); r.standings.testIsOver() {
		return nil
	}
	playing, stop := context.WithCancel(ctx)
	defer stop()
	group, playing := errgroup.WithContext(playing)
	assignments, finished, notes := make(chan assignment), make(chan game), make(chan string)
	r.supply.note = func(text string) { _ = send(playing, notes, text) }
	group.Go(func() error {
		defer close(assignments)
		return r.assign(playing, assignments)
	})
	for i := range r.config.Concurrency {
		t := first
		if i > 0 {
			t = r.newTable(i + 1)
		}
		group.Go(func() error { return t.serve(playing, assignments, finished, r.supply.note) })
	}
	ended := make(chan error)
	go func() { ended <- group.Wait() }()

	for {
		select {
		case text := <-notes:
			r.config.note(text)
		case g := <-finished:
			if err := r.record(g); err != nil || r.standings.testIsOver() {
				stop() // games under way are dropped, so the record ends where the test did
				<-ended
				return err
			}
		case err := <-ended:
			return err
		}
	}
}

func (r *runner) assign(ctx context.Context, assignments chan<- assignment) (err error) {
	for pair := range r.config.Games / 2 * len(r.schedule) {
		var a assignment
		for _, number := range [...]int{2 * pair, 2*pair + 1} {
			if !r.earlier[number] {
				a.games = append(a.games, number)
			}
		}
		if len(a.games) == 0 {
			continue
		}
		if a.opening, err = r.supply.at(ctx, r.schedule.opening(pair)); err != nil {
			return err
		}
		if err := send(ctx, assignments, a); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) serve(ctx context.Context, assignments <-chan assignment, finished chan<- game, note func(string)) error {
	defer t.close()
	pauses := interrupt.WatchPauses()
	defer pauses.Close()
	for a := range assignments {
		for _, number := range a.games {
			g, err := t.play(ctx, number, a.opening)
			for ctx.Err() == nil && pauses.Happened(err != nil || g.fault != nil && (g.fault.Kind == timeLoss || g.fault.Kind == engineproc.Hang)) {
				note(fmt.Sprintf("game %d is played again, since the match was paused", number+1))
				t.close()
				g, err = t.play(ctx, number, a.opening)
			}
			if err == nil {
				err = send(ctx, finished, g)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *runner) record(g game) error {
	if r.journal != nil {
		if err := r.journal.append(g); err != nil {
			return err
		}
	}
	if g.fault != nil {
		r.config.note(fmt.Sprintf("game %d: %s", g.number+1, blame(r.config, r.schedule, g)))
	}
	r.standings.add(g)
	r.showProgress()
	return nil
}

// blame says whose fault ended a game, and what it was.
func blame(c *Config, s schedule, g game) string {
	return fmt.Sprintf("%s forfeits, %v", c.Players[s.seats(g.number)[g.loser()]].Name, g.fault)
}

func (r *runner) showProgress() {
	if r.config.Progress != nil {
		r.config.Progress(r.standings)
	}
}

func send[T assignment | game | string](ctx context.Context, to chan<- T, value T) error {
	select {
	case to <- value:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
