package train

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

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

const heldBackShare = 50 // one sample in so many

// An example is a sample as the network sees it.
type example struct {
	on              []uint16
	chance, samples float32
	head            uint8
}

// Network trains a network on samples of one game.
func (f Fit) Network(ctx context.Context, samples []Sample) (*network.Network, error) {
	examples, err := examplesOf(samples)
	if err != nil {
		return nil, err
	}
	g, random := samples[0].Position.Game(), rand.New(rand.NewPCG(f.Seed, 0))
	m, images := newModel(g, random), make([][]uint16, g.Symmetries())
	for symmetry := range images {
		images[symmetry] = network.InputsOf(g).Images(symmetry)
	}
	on := []uint16{m.biasInput()}
	step := func(e example, image []uint16, share float32) float64 {
		on = append(on[:1], e.on...)
		for i, input := range e.on {
			on[i+1] = image[input]
		}
		return m.step(e, on, share)
	}

	// The last samples are held back together, so that they are of other games than the rest.
	split := len(examples) - max(len(examples)/heldBackShare, 1)
	learned, heldBack := examples[:split], examples[split:]
	for epoch := range f.Epochs {
		var loss, heldBackLoss float64
		random.Shuffle(split, func(i, j int) { learned[i], learned[j] = learned[j], learned[i] })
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
	return m.quantize(), nil
}

// examplesOf makes one example of all the samples of a position and its images, with their mean
// chance. Otherwise the openings, which every game has, would take much of the training.
func examplesOf(samples []Sample) (examples []example, err error) {
	if len(samples) < heldBackShare {
		return nil, errors.New("there are too few samples")
	}
	g := samples[0].Position.Game()
	inputs, indexOf := network.InputsOf(g), make(map[uint64]int, len(samples))
	var on []uint16
	for _, s := range samples {
		if s.Position.Game() != g {
			return nil, errors.New("the samples are of more than one game")
		}
		key := s.Position.Canonical().Key()
		i, seen := indexOf[key]
		if !seen {
			on = inputs.AppendOn(on[:0], s.Position)
			i, indexOf[key] = len(examples), len(examples)
			examples = append(examples, example{on: slices.Clone(on), head: uint8(network.HeadOf(g, s.Position.Ply()))})
		}
		e := &examples[i]
		e.samples++
		e.chance += (float32(s.Chance) - e.chance) / e.samples
	}
	return examples, nil
}
