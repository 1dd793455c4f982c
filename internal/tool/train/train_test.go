package train

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"testing"

	"inarow/eval"
	"inarow/internal/boardtest"
	"inarow/internal/engine/reference"
	"inarow/internal/engine/tally"
)

func play(t *testing.T, threads int) []Sample {
	s := SelfPlay{
		Evaluator: eval.General(boardtest.Game("connect-4x4-3")), Games: 400, Nodes: 20, SolveCells: 16,
		Seed: 1, Threads: threads, Progress: func(int, int) {},
	}
	samples, err := s.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return samples
}

func TestSamplesAreTrueAndRepeat(t *testing.T) {
	samples := play(t, 1)
	if !slices.Equal(samples, play(t, 3)) {
		t.Error("the samples depend on the threads")
	}
	g := samples[0].Position.Game()
	oracle := reference.Oracle(g)
	for _, s := range samples {
		if want := float64(1+cmp.Compare(oracle(s.Position), 0)) / 2; s.Chance != want {
			t.Fatalf("a sample is labelled %v, want %v", s.Chance, want)
		}
	}
	path := filepath.Join(t.TempDir(), "samples")
	if err := Save(path, g, samples); err != nil {
		t.Fatal(err)
	}
	if loaded, err := Load([]string{path}); err != nil || len(loaded) != len(samples) || loaded[7].Position != samples[7].Position {
		t.Errorf("they do not read back: %v", err)
	}
}

func TestANetworkLearnsAndRepeats(t *testing.T) {
	samples := merged(play(t, 1))
	fit := Fit{Epochs: 60, Seed: 1, Report: func(int, float64, float64) {}}
	net, err := fit.Network(t.Context(), samples)
	if err != nil {
		t.Fatal(err)
	}
	if again, _ := fit.Network(t.Context(), samples); !bytes.Equal(net.Encode(), again.Encode()) {
		t.Error("the same seed gave another network")
	}
	// Measured through the whole numbers and the stack that the search uses.
	weights, generalLoss := FitGeneral(samples, 1)
	stack, loss := tally.New(net.Game, &weights, net), 0.0
	for _, s := range samples {
		stack.Reset(s.Position)
		loss += crossEntropy(s.Chance, sigmoid(float64(stack.Score())/100)) / float64(len(samples))
	}
	if guessing := crossEntropy(1, 0.5); loss >= generalLoss || generalLoss >= guessing {
		t.Errorf("losses: network %.3f, general %.3f, guessing %.3f", loss, generalLoss, guessing)
	}
}

func TestImagesMergeToTheirMeanChance(t *testing.T) {
	left, right, other := boardtest.Position("cfour", "12"), boardtest.Position("cfour", "76"), boardtest.Position("cfour", "21")
	got := merged([]Sample{{left, 1}, {other, 0.1}, {right, 0.5}, {left, 0}})
	if want := []Sample{{left, 0.5}, {other, 0.1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
