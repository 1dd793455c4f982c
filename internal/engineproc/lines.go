package engineproc

import (
	"strings"
	"sync"
	"unicode"

	"inarow/internal/format/lines"
)

const (
	maxLineBytes = 16 << 10
	tailLines    = 4
	shownRunes   = 200
)

// readLine returns a line without the space around it. Of a long one it returns the start.
func readLine(in *lines.Reader) (string, error) {
	line, err := in.Next()
	if err == lines.ErrLong {
		err = nil
	}
	return strings.TrimSpace(line), err
}

func firstWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], text[i+1:]
	}
	return text, ""
}

// printable makes an engine's text safe to show.
func printable(text string) string {
	var shown []rune
	for _, r := range text {
		if len(shown) == shownRunes {
			return string(shown) + "..."
		}
		shown = append(shown, blankUnprintable(r))
	}
	return string(shown)
}

func blankUnprintable(r rune) rune {
	if !unicode.IsPrint(r) {
		return ' '
	}
	return r
}

// A tail keeps the last lines of a stream.
type tail struct {
	mu    sync.Mutex
	ring  [tailLines]string
	count uint
}

func (t *tail) add(line string) {
	if line == "" {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.ring[t.count%tailLines] = line
	t.count++
}

func (t *tail) lines(prefix string) (lines []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for i := t.count - min(t.count, tailLines); i < t.count; i++ {
		lines = append(lines, prefix+printable(t.ring[i%tailLines]))
	}
	return lines
}
