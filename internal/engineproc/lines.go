package engineproc

import (
	"bufio"
	"strings"
	"sync"
	"unicode"
)

const (
	maxLineBytes = 16 << 10
	tailLines    = 4
	shownRunes   = 200
)

// readLine returns a line without the space around it. What does not fit the reader's buffer is dropped.
func readLine(in *bufio.Reader) (string, error) {
	start, err := in.ReadSlice('\n')
	line := strings.TrimSpace(string(start))
	for err == bufio.ErrBufferFull {
		_, err = in.ReadSlice('\n')
	}
	return line, err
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
		if !unicode.IsPrint(r) {
			r = ' '
		}
		shown = append(shown, r)
	}
	return string(shown)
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
