package match

import (
	"encoding/json"
	"io"

	"inarow/internal/engineproc"
	"inarow/internal/fileio"
	"inarow/internal/tool/match/stats"
)

// reportVersion rises when a field of the JSON goes or changes its meaning.
const reportVersion = 1

// ReportKind is the kind of a saved Report.
var ReportKind = jsonKind("the result of a match", "game")

// A Report is a match's result, as --json writes it.
type Report struct {
	Version  int             `json:"version"`
	Game     string          `json:"game"`
	Games    int             `json:"games"`
	Repeats  int             `json:"repeats"` // pairs
	Finished bool            `json:"finished"`
	Engines  []EngineReport  `json:"engines"`
	Meetings []MeetingReport `json:"meetings"`
	SPRT     *TestReport     `json:"sprt"`
}

// Results are games and pairs, for one engine.
type Results struct {
	Wins   int         `json:"wins"`
	Draws  int         `json:"draws"`
	Losses int         `json:"losses"`
	Pairs  stats.Pairs `json:"pairs"`
	Elo    stats.Elo   `json:"elo"`
}

// An EngineReport is an engine's results against all the others.
type EngineReport struct {
	Name    string   `json:"name"`
	Command []string `json:"command"`
	Limit   string   `json:"limit"`
	Results
	Faults map[engineproc.FaultKind]int `json:"faults"`
}

// A MeetingReport is an engine's results against one opponent.
type MeetingReport struct {
	Engine   string `json:"engine"`
	Opponent string `json:"opponent"`
	Results
}

// A TestReport is the state of the sequential test.
type TestReport struct {
	stats.SPRT
	LLR     float64       `json:"llr"`
	Lower   float64       `json:"lower"`
	Upper   float64       `json:"upper"`
	Verdict stats.Verdict `json:"verdict"`
}

func (m meeting) results() Results {
	return Results{Wins: m.games[2], Draws: m.games[1], Losses: m.games[0], Pairs: m.pairs, Elo: m.pairs.Elo()}
}

// overall adds up a player's meetings.
func (s *Standings) overall(player int) (sum meeting) {
	for i, m := range s.meetings {
		for points, n := range m.games {
			if s.schedule[i][0] == player {
				sum.games[points] += n
			} else if s.schedule[i][1] == player {
				sum.games[2-points] += n
			}
		}
		for points, n := range m.pairs {
			if s.schedule[i][0] == player {
				sum.pairs[points] += n
			} else if s.schedule[i][1] == player {
				sum.pairs[4-points] += n
			}
		}
	}
	return sum
}

func (s *Standings) planned() int { return s.config.Games * len(s.schedule) }

// Report works out the figures.
func (s *Standings) Report() Report {
	players := s.config.Players
	r := Report{Version: reportVersion, Game: s.config.Game.String(), Games: s.games, Finished: s.games >= s.planned() || s.testIsOver(), Repeats: s.repeats}
	for i, p := range players {
		command := append([]string{p.Engine.Command}, p.Engine.Args...)
		r.Engines = append(r.Engines, EngineReport{p.Name, command, p.Limit.String(), s.overall(i).results(), s.faults[i]})
	}
	for i, m := range s.meetings {
		r.Meetings = append(r.Meetings, MeetingReport{players[s.schedule[i][0]].Name, players[s.schedule[i][1]].Name, m.results()})
	}
	if test, pairs := s.config.SPRT, s.meetings[0].distinct; test != nil {
		lower, upper := test.Bounds()
		r.SPRT = &TestReport{*test, test.LLR(pairs), lower, upper, test.Verdict(pairs)}
	}
	return r
}

// Save writes the report as JSON.
func (r Report) Save(path string) error {
	return fileio.Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(r)
	})
}
