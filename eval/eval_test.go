package eval

import (
	"io/fs"
	"strings"
	"testing"

	"inarow/internal/boardtest"
)

func TestEmbeddedNetworksFitTheirGamesAndTheirRoom(t *testing.T) {
	files, _ := fs.Glob(embedded, "networks/*")
	size := 0
	for _, file := range files {
		g := boardtest.Game(strings.TrimSuffix(strings.TrimPrefix(file, "networks/"), ".net"))
		if e := For(g); !e.Learned() || e.network.Game != g {
			t.Errorf("%s is not the network of %v", file, g)
		}
		data, _ := embedded.ReadFile(file)
		size += len(data)
	}
	if len(files) != 3 || size >= 2<<20 {
		t.Errorf("%d networks take %d bytes", len(files), size)
	}
}

func TestTermsAddUp(t *testing.T) {
	p, sum := boardtest.Position("cfour", "4453622331"), 0
	for _, term := range Explain(p) {
		sum += term.Value
	}
	if want := General(p.Game()).Estimate(p); sum != want {
		t.Errorf("the terms give %d, and the estimate is %d", sum, want)
	}
}

// The first player holds three of a row in each; only on an odd row does that win the ending.
func TestAnOddThreatOutweighsAnEvenOne(t *testing.T) {
	odd, even := boardtest.Position("cfour", "a a a b g b b c c g c"), boardtest.Position("cfour", "g a a b b c c")
	value := func(terms []Term) (sum int) {
		for _, term := range terms {
			if strings.Contains(term.Name, "threat") && term.Counts[0] > 0 {
				sum -= term.Value // the second player is to move
			}
		}
		return sum
	}
	if value(Explain(odd)) <= value(Explain(even)) {
		t.Error("the odd threat is worth no more")
	}
}
