package lines

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestLinesAreTheSameHoweverTheyArrive(t *testing.T) {
	text := "\ufeffa\r\n\r\nb\rc\n\n" + strings.Repeat("x", 16) + "\r\n" + strings.Repeat("y", 50) + "\r\nlast"
	want := []string{"a", "", "b", "c", "", strings.Repeat("x", 16), "long: " + strings.Repeat("y", 17), "last"}
	for _, in := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text)), iotest.DataErrReader(strings.NewReader(text))} {
		var got []string
		for r := NewReader(in, 16); ; {
			line, err := r.Next()
			if err == io.EOF {
				break
			} else if err == ErrLong {
				line = "long: " + line
			}
			got = append(got, line)
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q", got)
		}
	}
}
