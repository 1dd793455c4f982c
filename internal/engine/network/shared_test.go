package network

import (
	"bytes"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"inarow/internal/boardtest"
)

func TestEveryInputThatCanBeOnHasFactors(t *testing.T) {
	random := boardtest.Rand()
	for range 40 {
		g := boardtest.AnyGame(random)
		inputs := InputsOf(g)
		ofInput, always := inputs.Factors()
		if int(slices.Max(append(slices.Concat(ofInput...), always...))) >= FactorCount(g.Gravity()) {
			t.Fatalf("%v has a factor out of range", g)
		}
		for p := g.Start(); !p.Over(); p = p.Play(boardtest.Pick(p.Moves(), random)) {
			for _, input := range inputs.AppendOn(nil, p) {
				if len(ofInput[input]) == 0 {
					t.Fatalf("%v: input %d has none", g, input)
				}
			}
		}
	}
}

func TestAVersion3FileOpensAndDamageIsRefused(t *testing.T) {
	data, err := os.ReadFile("../../../testdata/formats/network-3.net")
	if err != nil {
		t.Fatal(err)
	}
	s, err := DecodeShared(data)
	if err != nil || !IsShared(data) || !s.Gravity {
		t.Fatalf("got %v", err)
	}
	if again, err := DecodeShared(s.Encode()); err != nil || !reflect.DeepEqual(again, s) {
		t.Errorf("it does not read back: %v", err)
	}
	flipped := bytes.Clone(data)
	flipped[999] ^= 1
	if _, err := DecodeShared(flipped); err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Errorf("got %v", err)
	}
}
