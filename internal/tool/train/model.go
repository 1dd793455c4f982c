package train

import (
	"math"
	"math/rand/v2"

	"inarow/board"
	"inarow/internal/engine/network"
	"inarow/internal/tool/train/vector"
)

const (
	rowRate   = 0.002
	mixerRate = 0.04
	headRate  = 0.004
	// decay pulls a row towards zero each time it is used, so that rare inputs cannot learn noise.
	decay = 4e-6
)

// A model is a network in floating point, where a hidden unit is clipped to between 0 and 1.
type model struct {
	game    *board.Game
	rows    []vector.Vector // the last is the bias: an input that is always on
	mixings [2]struct {
		weights [network.Mixers]vector.Vector
		bias    [network.Mixers]float32
	}
	heads [2 * network.Phases]struct {
		hidden vector.Vector
		mixers [network.Mixers]float32
		bias   float32
	}
}

// newModel starts every unit half on.
func newModel(g *board.Game, random *rand.Rand) *model {
	m := &model{game: g, rows: make([]vector.Vector, network.InputsOf(g).Count()+1)}
	var halves vector.Vector
	for unit := range network.Hidden {
		for i := range m.rows {
			m.rows[i][unit] = float32(0.02 * random.NormFloat64())
		}
		m.rows[m.biasInput()][unit], halves[unit] = 0.5, 0.5
	}
	for mixer := range network.Mixers {
		var weights vector.Vector
		for unit := range weights {
			weights[unit] = float32(0.25 * random.NormFloat64())
		}
		for side := range m.mixings {
			m.mixings[side].weights[mixer], m.mixings[side].bias[mixer] = weights, 0.3-weights.Dot(&halves)
		}
		// A mixer speaks for the same player in every head.
		for head := range m.heads {
			m.heads[head].mixers[mixer] = 0.5 - float32((mixer+head)%2)
		}
	}
	return m
}

func (m *model) biasInput() uint16 { return uint16(len(m.rows) - 1) }

// step returns the loss on an example whose inputs are on, and learns from it at a share of the full rate.
func (m *model) step(e example, on []uint16, share float32) float64 {
	var hidden, change vector.Vector
	var mixed [network.Mixers]float32
	head, mixing := &m.heads[e.head], &m.mixings[e.head%2]
	vector.Activate(&hidden, m.rows, on)
	logOdds := head.bias + hidden.Dot(&head.hidden)
	for i := range mixed {
		mixed[i] = max(mixing.bias[i]+hidden.Dot(&mixing.weights[i]), 0)
		logOdds += mixed[i] * head.mixers[i]
	}
	predicted := sigmoid(float64(logOdds))

	miss := (e.chance - float32(predicted)) * share
	change.Add(&head.hidden, rowRate*miss)
	head.hidden.Add(&hidden, headRate*miss)
	head.bias += headRate * miss
	for i, unit := range mixed {
		if unit > 0 {
			blame := miss * head.mixers[i]
			change.Add(&mixing.weights[i], rowRate*blame)
			mixing.weights[i].Add(&hidden, mixerRate*blame)
			mixing.bias[i] += mixerRate * blame
			head.mixers[i] += headRate * miss * unit
		}
	}
	vector.Correct(m.rows, on, &hidden, &change, 1-decay*share)
	return crossEntropy(float64(e.chance), predicted)
}

func (m *model) quantize() *network.Network {
	const biasOne = network.HiddenOne * network.WeightOne
	whole := func(weight, one float32) int32 { return int32(math.Round(float64(weight * one))) }
	row := func(v vector.Vector, one float32) (row network.Row) {
		for i, weight := range v {
			row[i] = int16(whole(weight, one))
		}
		return row
	}
	n := &network.Network{Game: m.game}
	n.Bias = row(m.rows[m.biasInput()], network.HiddenOne)
	for _, v := range m.rows[:m.biasInput()] {
		n.Rows = append(n.Rows, row(v, network.HiddenOne))
	}
	for side, mixing := range m.mixings {
		for i := range network.Mixers {
			n.Mixings[side].Weights[i], n.Mixings[side].Bias[i] = row(mixing.weights[i], network.WeightOne), whole(mixing.bias[i], biasOne)
		}
	}
	for i, head := range m.heads {
		n.Heads[i] = network.Head{Hidden: row(head.hidden, network.WeightOne), Bias: whole(head.bias, biasOne)}
		for mixer, weight := range head.mixers {
			n.Heads[i].Mixers[mixer] = whole(weight, network.WeightOne)
		}
	}
	return n
}
