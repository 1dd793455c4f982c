package protocol

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"inarow/internal/format/lines"
)

const maxLineBytes = 64 << 10

// A request is one line of input, or the reason that it was refused.
type request struct {
	words []string
	text  string
	err   error
}

func (r request) is(command string) bool {
	return len(r.words) > 0 && strings.EqualFold(r.words[0], command)
}

// readRequests sends each line of in, and closes requests at its end.
func readRequests(in io.Reader, requests chan<- request, quit <-chan struct{}) {
	defer close(requests)
	for reader := lines.NewReader(in, maxLineBytes); ; {
		line, err := reader.Next()
		if err != nil && err != lines.ErrLong {
			return
		}
		for _, r := range parseRequest(line, err == lines.ErrLong) {
			select {
			case requests <- r:
			case <-quit:
				return
			}
		}
	}
}

// parseRequest makes two requests of a line that has unknown words before a command,
// since UCI says to go on after them. A comment in a script stays one unknown command.
func parseRequest(line string, long bool) []request {
	words := strings.Fields(line)
	if long {
		return []request{{words: words[:min(len(words), 1)], err: errors.New("a line is longer than 64 KiB")}}
	}
	first := slices.IndexFunc(words, func(word string) bool { return slices.Contains(commands, strings.ToLower(word)) })
	if first <= 0 || slices.Contains(commandsForPeople, strings.ToLower(words[0])) || strings.HasPrefix(words[0], "#") {
		return []request{{words: words, text: strings.TrimSpace(line)}}
	}
	for _, word := range words[:first] {
		_, line, _ = strings.Cut(line, word)
	}
	return []request{{words: words[:1]}, {words: words[first:], text: strings.TrimSpace(line)}}
}

// An output writes whole lines from any goroutine.
type output struct {
	mu     sync.Mutex
	w      io.Writer
	err    error
	broken chan struct{} // closed once a write has failed
}

func (o *output) send(lines ...string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err != nil || len(lines) == 0 {
		return
	}
	if _, o.err = io.WriteString(o.w, strings.Join(lines, "\n")+"\n"); o.err != nil {
		close(o.broken)
	}
}

// replies matches the words that some clients act on wherever they stand in a line.
var replies = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)(best)(move)|(ready|uci|ugi|cfp)(ok)`) })

// fail reports an error, which may quote the client's input.
func (o *output) fail(err error) {
	text := strings.Join(strings.Fields(strings.ToValidUTF8(err.Error(), "?")), " ")
	o.send("info string error: " + replies().ReplaceAllString(text, "$1$3-$2$4"))
}
