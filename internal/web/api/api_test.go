package api

import "testing"

func TestEnginesDivideTheHash(t *testing.T) {
	for _, searches := range []int{1, 3, 8, 20} {
		s, err := New(8, 1, searches)
		if err != nil {
			t.Fatal(err)
		}
		if engines, each := s.Idle(), s.engines.options.HashMiB; engines != min(searches, 8) || each < 1 || engines*each > 8 {
			t.Errorf("%d searches in 8 MiB: %d engines of %d MiB", searches, engines, each)
		}
		s.Close()
	}
}
