package train

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"inarow/internal/engine/network"
)

// A Fit says how a network is trained: by stochastic gradient descent on the cross-entropy,
// at a rate that falls to nothing, each position seen as a random one of its images.
type Fit struct {
	Epochs int
	Seed   uint64
	// Report is given each epoch's loss on the positions that it learned from, and on those held back.
	Report func(epoch int, loss, heldBackLoss float64)
}

const heldBackShare = 50 // one position in so many

// An example is a sample as the network sees it.
type example struct {
	on     []uint16
	chance float32
	head   uint8
}

// Network trains a network on samples of one game.
func (f Fit) Network(ctx context.Context, samples []Sample) (*network.Network, error) {
	if samples = merged(samples); len(samples) < heldBackShare {
		return nil, errors.New("there are too few samples of different positions")
	}
	g, random := samples[0].Position.Game(), rand.New(rand.NewPCG(f.Seed, 0))
	if slices.ContainsFunc(samples, func(s Sample) bool { return s.Position.Game() != g }) {
		return nil, errors.New("the samples are of more than one game")
	}
	// The last are held back together, so that they are of other games than the rest.
	// The rest are shuffled only once, so that each epoch reads memory in order.
	split := len(samples) - len(samples)/heldBackShare
	random.Shuffle(split, func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
	inputs, examples := network.InputsOf(g), make([]example, len(samples))
	var on []uint16
	for i, s := range samples {
		on = inputs.AppendOn(on[:0], s.Position)
		examples[i] = example{slices.Clone(on), float32(s.Chance), uint8(network.HeadOf(g, s.Position.Ply()))}
	}

	m, images := newModel(inputs.Count(), 2, 2*network.Phases, random), make([][]uint16, g.Symmetries())
	for i := range m.heads {
		for mixer := range network.Mixers { // a mixer speaks for the same player in every head
			m.heads[i].mixers[mixer] = 0.5 - float32((mixer+i)%2)
		}
	}
	for symmetry := range images {
		images[symmetry] = inputs.Images(symmetry)
	}
	step := func(e example, image []uint16, share float32) float64 {
		on = append(append(on[:0], e.on...), m.biasInput())
		for i, input := range e.on {
			on[i] = image[input]
		}
		head, mixing := &m.heads[e.head], &m.mixings[e.head%2]
		m.activate(on, mixing)
		predicted := sigmoid(float64(m.output(head)))
		m.learn(on, mixing, share, miss{head, e.chance - float32(predicted)})
		return crossEntropy(float64(e.chance), predicted)
	}
	learned, heldBack := examples[:split], examples[split:]
	for epoch := range f.Epochs {
		var loss, heldBackLoss float64
		for i, e := range learned {
			remaining := 1 - (float32(epoch)+float32(i)/float32(split))/float32(f.Epochs)
			loss += step(e, images[random.IntN(len(images))], remaining)
		}
		for _, e := range heldBack {
			heldBackLoss += step(e, images[0], 0)
		}
		if f.Report(epoch+1, loss/float64(split), heldBackLoss/float64(len(heldBack))); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	n := &network.Network{Game: g}
	n.Rows, n.Bias = m.quantizeRows()
	for i := range n.Mixings {
		n.Mixings[i] = m.mixings[i].quantize()
	}
	for i := range n.Heads {
		n.Heads[i] = m.heads[i].quantize()
	}
	return n, nil
}

// merged makes one sample of all those of a position and its images, with their mean chance.
// Otherwise the openings, which every game has, would take much of the training.
func merged(samples []Sample) (distinct []Sample) {
	var counts []float64
	indexOf := make(map[uint64]int, len(samples))
	for _, s := range samples {
		key := s.Position.Canonical().Key()
		i, seen := indexOf[key]
		if !seen {
			i, indexOf[key] = len(distinct), len(distinct)
			distinct, counts = append(distinct, s), append(counts, 0)
		}
		counts[i]++
		distinct[i].Chance += (s.Chance - distinct[i].Chance) / counts[i]
	}
	return distinct
}
