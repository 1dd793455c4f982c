package train

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"inarow/board"
	"inarow/internal/network"
)

// A Fit says how a network is trained: by stochastic gradient descent on the cross-entropy,
// at a rate that falls to nothing, each sample seen as a random one of its images.
type Fit struct {
	Epochs int
	Seed   uint64
	// Report is given each epoch's loss on the samples that it learned from, and on those held back.
	Report func(epoch int, loss, heldBackLoss float64)
}

const (
	heldBackShare = 50 // one sample in so many
	rowRate       = 0.004
	headRate      = 0.004
	// decay pulls a row towards zero each time it is used, so that rare inputs cannot learn noise.
	decay = 2e-6
)

type vector [network.Hidden]float32

// model is a network in floating point, where a hidden unit is clipped to between 0 and 1.
type model struct {
	game     *board.Game
	bias     vector
	rows     []vector
	heads    [2 * network.Phases]vector
	headBias [2 * network.Phases]float32
}

type example struct {
	images [][]uint16 // the inputs that are on, for each symmetry
	head   int
	chance float64
}

// Network trains a network on samples of one game.
func (f Fit) Network(ctx context.Context, samples []Sample) (*network.Network, error) {
	if len(samples) < heldBackShare {
		return nil, errors.New("there are too few samples")
	}
	g, stacks := samples[0].Position.Game(), stacks{}
	examples := make([]example, len(samples))
	var inputs []int32
	for i, s := range samples {
		if s.Position.Game() != g {
			return nil, errors.New("the samples are of more than one game")
		}
		examples[i] = example{head: network.HeadOf(g, s.Position.Ply()), chance: s.Chance}
		for symmetry := range g.Symmetries() {
			inputs = stacks.at(s.Position.Image(symmetry)).Inputs(inputs[:0])
			image := make([]uint16, len(inputs))
			for j, input := range inputs {
				image[j] = uint16(input)
			}
			examples[i].images = append(examples[i].images, image)
		}
	}
	// The last samples are held back together, so that they are of other games than the rest.
	split := len(examples) - len(examples)/heldBackShare
	random := rand.New(rand.NewPCG(f.Seed, 0))
	m := newModel(g, random)
	for epoch := range f.Epochs {
		var loss, heldBackLoss float64
		for n, i := range random.Perm(split) {
			e, remaining := &examples[i], 1-float32(epoch*split+n)/float32(f.Epochs*split)
			loss += m.step(e, e.images[random.IntN(len(e.images))], remaining) / float64(split)
		}
		for i := split; i < len(examples); i++ {
			heldBackLoss += m.step(&examples[i], examples[i].images[0], 0) / float64(len(examples)-split)
		}
		if f.Report(epoch+1, loss, heldBackLoss); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return m.quantize(), nil
}

func newModel(g *board.Game, random *rand.Rand) *model {
	m := &model{game: g, rows: make([]vector, network.InputsOf(g).Count())}
	for unit := range network.Hidden {
		// Each unit starts half on, and speaks for the same player in every head.
		m.bias[unit] = 0.3 + 0.4*random.Float32()
		weight := (0.2 + 0.6*random.Float32()) * float32(1-unit%2*2)
		for head := range m.heads {
			m.heads[head][unit] = weight * float32(1-head%2*2)
		}
		for i := range m.rows {
			m.rows[i][unit] = 0.02 * float32(random.NormFloat64())
		}
	}
	return m
}

// step returns the loss on one image of an example, and learns from it at a share of the full rate.
func (m *model) step(e *example, inputs []uint16, share float32) float64 {
	hidden := m.bias
	for _, input := range inputs {
		row := &m.rows[input]
		for i := 0; i < network.Hidden; i += 4 {
			hidden[i] += row[i]
			hidden[i+1] += row[i+1]
			hidden[i+2] += row[i+2]
			hidden[i+3] += row[i+3]
		}
	}
	head, logOdds := &m.heads[e.head], m.headBias[e.head]
	for i, unit := range &hidden {
		logOdds += min(max(unit, 0), 1) * head[i]
	}
	predicted := sigmoid(float64(logOdds))
	miss := float32(predicted-e.chance) * share

	var change vector
	for i, unit := range &hidden {
		if unit > 0 && unit < 1 {
			change[i] = rowRate * miss * head[i]
		}
		head[i] -= headRate * miss * min(max(unit, 0), 1)
		m.bias[i] -= change[i]
	}
	m.headBias[e.head] -= headRate * miss
	keep := 1 - decay*share
	for _, input := range inputs {
		row := &m.rows[input]
		for i := 0; i < network.Hidden; i += 4 {
			row[i] = row[i]*keep - change[i]
			row[i+1] = row[i+1]*keep - change[i+1]
			row[i+2] = row[i+2]*keep - change[i+2]
			row[i+3] = row[i+3]*keep - change[i+3]
		}
	}
	return crossEntropy(e.chance, predicted)
}

func (m *model) quantize() *network.Network {
	scaled := func(v vector, one float64) (row network.Row) {
		for i, weight := range v {
			row[i] = int16(math.Round(float64(weight) * one))
		}
		return row
	}
	n := &network.Network{Game: m.game, Bias: scaled(m.bias, network.HiddenOne)}
	for _, row := range m.rows {
		n.Rows = append(n.Rows, scaled(row, network.HiddenOne))
	}
	for i, head := range m.heads {
		n.Heads[i] = network.Head{Weights: scaled(head, network.OutputOne), Bias: int32(m.headBias[i] * network.HiddenOne * network.OutputOne)}
	}
	return n
}
