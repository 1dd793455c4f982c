package protocol

import (
	"bufio"
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"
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
	reader := bufio.NewReaderSize(in, maxLineBytes+len("\r\n"))
	for err := error(nil); err == nil; {
		var line []byte
		line, err = reader.ReadSlice('\n')
		text := strings.TrimSpace(strings.TrimPrefix(string(line), "\ufeff"))
		r := request{words: strings.Fields(text), text: text}
		for errors.Is(err, bufio.ErrBufferFull) {
			r = request{words: r.words[:min(len(r.words), 1)], err: errors.New("a line is longer than 64 KiB")}
			_, err = reader.ReadSlice('\n')
		}
		select {
		case requests <- r:
		case <-quit:
			return
		}
	}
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
