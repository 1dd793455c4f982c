// Package train makes labelled positions by self-play, and fits the evaluations to them.
// Everything it does repeats for a seed.
package train

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"

	"inarow/board"
	"inarow/internal/fileio"
)

// A Sample is a position, and the mover's chance of winning it, a draw counting half.
type Sample struct {
	Position board.Position
	Chance   float64
}

// A data file is a line of text with the version, the game and the number of samples, then the samples.
const (
	dataVersion = 1
	titleFormat = "inarow samples %d %s %d\n"
)

type storedSample struct {
	First, Second board.Bitboard
	Chance        uint16
}

// Save writes samples of one game.
func Save(path string, g *board.Game, samples []Sample) error {
	stored := make([]storedSample, len(samples))
	for i, s := range samples {
		stored[i] = storedSample{s.Position.Stones(board.First), s.Position.Stones(board.Second), uint16(math.Round(s.Chance * math.MaxUint16))}
	}
	return fileio.Write(path, func(w io.Writer) error {
		fmt.Fprintf(w, titleFormat, dataVersion, g, len(samples))
		return binary.Write(w, binary.LittleEndian, stored)
	})
}

// Load reads the samples of each file in turn.
func Load(paths []string) (samples []Sample, err error) {
	for _, path := range paths {
		if samples, err = load(path, samples); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return samples, nil
}

func load(path string, samples []Sample) ([]Sample, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	in := bufio.NewReader(file)
	title, _ := in.ReadSlice('\n')
	var version, count int
	var name string
	if _, err := fmt.Sscanf(string(title), titleFormat, &version, &name, &count); err != nil || version != dataVersion {
		return nil, fmt.Errorf("not a file of samples in format version %d", dataVersion)
	}
	g, err := board.ParseGame(name)
	for i := 0; i < count && err == nil; i++ {
		var s storedSample
		var p board.Position
		if err = binary.Read(in, binary.LittleEndian, &s); err == nil {
			p, err = g.Setup(s.First, s.Second)
		}
		samples = append(samples, Sample{p, float64(s.Chance) / math.MaxUint16})
	}
	if err != nil {
		return nil, fmt.Errorf("the samples are damaged: %w", err)
	}
	return samples, nil
}

func sigmoid(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// crossEntropy is what the fits make small.
func crossEntropy(chance, predicted float64) float64 {
	predicted = min(max(predicted, 1e-6), 1-1e-6)
	return -chance*math.Log(predicted) - (1-chance)*math.Log(1-predicted)
}
