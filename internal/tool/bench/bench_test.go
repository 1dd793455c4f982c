package bench

import "testing"

// A change to what the solver or the search visits changes this. Say so in the commit, and pin the new one.
const signature = 0x38947a1c

func TestSignature(t *testing.T) {
	if got, err := Run(t.Context(), func(Result) {}); err != nil || got != signature {
		t.Errorf("got %#08x, %v; want %#08x", got, err, signature)
	}
}
