// Package eval estimates a position without search.
//
// An estimate is for the side to move: 100 times the log-odds of winning, a draw counting half.
// Games with a trained network use it. All others use general weights for open lines and for
// threats on odd and even rows.
package eval

import (
	"embed"
	"fmt"
	"io"
	"os"
	"sync"

	"inarow/board"
	"inarow/internal/engine/network"
	"inarow/internal/engine/tally"
)

//go:embed networks
var embedded embed.FS

// An Evaluator is a game's evaluation. It never changes, so goroutines may share it.
type Evaluator struct {
	game    *board.Game
	network *network.Network
}

// General returns the evaluation that needs no training.
func General(g *board.Game) Evaluator { return Evaluator{game: g} }

var (
	networksMu sync.Mutex
	networks   = map[*board.Game]*network.Network{}
)

// For returns the best evaluation that is built in for a game.
func For(g *board.Game) Evaluator {
	networksMu.Lock()
	defer networksMu.Unlock()
	if networks[g] == nil {
		data, err := embedded.ReadFile("networks/" + g.String() + ".net")
		if err != nil {
			return General(g)
		}
		if networks[g], err = network.Decode(data); err != nil {
			panic(err) // a test decodes every embedded file
		}
	}
	return Evaluator{g, networks[g]}
}

// Load reads a network that inarow train wrote.
func Load(path string) (Evaluator, error) {
	const largerThanAny = 8 << 20
	file, err := os.Open(path)
	if err != nil {
		return Evaluator{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, largerThanAny))
	if err != nil {
		return Evaluator{}, err
	}
	n, err := network.Decode(data)
	if err != nil {
		return Evaluator{}, fmt.Errorf("%s: %w", path, err)
	}
	return Evaluator{n.Game, n}, nil
}

// Game returns the game that e is for; it is nil for the zero Evaluator.
func (e Evaluator) Game() *board.Game { return e.game }

// Learned reports whether e uses a network.
func (e Evaluator) Learned() bool { return e.network != nil }

func (e Evaluator) weights() *tally.Weights {
	if e.game.Gravity() {
		return &withGravity
	}
	return &withoutGravity
}

// NewStack returns the incremental form of e, which the search uses.
//
// Deprecated: its type is internal. Use Estimate.
func (e Evaluator) NewStack() *tally.Stack { return tally.New(e.game, e.weights(), e.network) }

// Estimate evaluates an unfinished position of e's game.
func (e Evaluator) Estimate(p board.Position) int {
	stack := e.NewStack()
	stack.Reset(p)
	return stack.Score()
}

// A Term is one part of the general evaluation.
type Term struct {
	Name   string
	Counts [2]int // by board.Side
	Value  int    // for the side to move
}

var termNames = [tally.FeatureCount]string{
	tally.LacksOne:           "lines lacking one",
	tally.LacksTwoOffRows:    "lines lacking two",
	tally.LacksTwoOneOwnRow:  "lines lacking two, one on own rows",
	tally.LacksTwoOwnRows:    "lines lacking two, both on own rows",
	tally.LacksThreeOffRows:  "lines lacking three",
	tally.LacksThreeOwnRows:  "lines lacking three, most on own rows",
	tally.LacksMore:          "lines lacking more",
	tally.Upright:            "upright lines",
	tally.OwnRowThreat:       "threats on own rows",
	tally.OffRowThreat:       "threats on other rows",
	tally.BuriedThreat:       "threats above a threat",
	tally.AnyOwnRowThreat:    "any threat on own rows",
	tally.TwoOffRowThreats:   "two threats on other rows",
	tally.MoverLinesTwoShort: "lines lacking two, with the move",
	tally.Tempo:              "the move",
}

// Explain lists the terms of the general evaluation that p has. They add up to its estimate.
func Explain(p board.Position) (terms []Term) {
	e := General(p.Game())
	stack := e.NewStack()
	stack.Reset(p)
	counts := stack.Counts()
	worth := func(side board.Side, feature int) int {
		return int(counts[side][feature] * e.weights()[tally.Role(e.game, side)][feature])
	}
	for feature, name := range termNames {
		term := Term{name, [2]int{int(counts[0][feature]), int(counts[1][feature])}, worth(p.Mover(), feature) - worth(p.Mover().Other(), feature)}
		if term.Counts != [2]int{} {
			terms = append(terms, term)
		}
	}
	return terms
}
