package match

import (
	"inarow/internal/engineproc"
	"inarow/internal/tool/match/stats"
)

// Standings are the results so far.
type Standings struct {
	config   *Config
	schedule schedule
	games    int
	meetings []meeting                      // as in the schedule
	faults   []map[engineproc.FaultKind]int // by player
	halves   map[int]int                    // the points from the one finished game of a pair, by pair
}

// A meeting is the results between two players, for the one that was named first.
type meeting struct {
	games   [3]int // lost, drawn and won
	pairs   stats.Pairs
	history []uint8 // each pair's points in halves, in the order that they ended
}

func newStandings(c *Config, s schedule) *Standings {
	standings := &Standings{config: c, schedule: s, meetings: make([]meeting, len(s)), halves: map[int]int{}}
	for range c.Players {
		standings.faults = append(standings.faults, map[engineproc.FaultKind]int{})
	}
	return standings
}

func (s *Standings) add(g game) {
	pair, points := g.number/2, g.points
	if g.number%2 == 1 {
		points = 2 - points
	}
	m := &s.meetings[s.schedule.meeting(pair)]
	s.games++
	m.games[points]++
	if other, ok := s.halves[pair]; ok {
		delete(s.halves, pair)
		m.pairs[points+other]++
		m.history = append(m.history, uint8(points+other))
	} else {
		s.halves[pair] = points
	}
	if g.fault != nil {
		s.faults[s.schedule.seats(g.number)[g.loser()]][g.fault.Kind]++
	}
}

func (s *Standings) decided() bool {
	return s.config.SPRT != nil && s.config.SPRT.Verdict(s.meetings[0].pairs) != stats.Undecided
}
