// Package textfile reads the lines of users' files.
package textfile

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLineBytes is the longest line that is read.
const MaxLineBytes = 1 << 20

// ErrLongLine stands for a line that was skipped. Reading can go on after it.
var ErrLongLine = errors.New("the line is longer than 1 MiB")

// Lines reads UTF-8, or UTF-16 with a byte-order mark. A line ends in LF, CRLF or CR.
type Lines struct {
	in      *bufio.Reader
	number  int
	begun   bool
	afterCR bool
	line    []byte
}

// NewLines returns a reader that never waits for more than the line that it returns.
func NewLines(r io.Reader) *Lines {
	return &Lines{in: bufio.NewReaderSize(r, 64<<10)}
}

// Ready reports whether more input has arrived already.
func (l *Lines) Ready() bool {
	next, _ := l.in.Peek(min(l.in.Buffered(), 2))
	return len(next) > 1 || len(next) == 1 && !(l.afterCR && next[0] == '\n')
}

// Number returns the number of the last line read, counted from 1.
func (l *Lines) Number() int { return l.number }

// Next returns the next line without its end, or ErrLongLine, or io.EOF or another error of the reader.
func (l *Lines) Next() (string, error) {
	if !l.begun {
		l.begun = true
		// The decoder waits for three bytes, which a caller who sends "4\n" never gives it.
		if first, err := l.in.Peek(1); err == nil && first[0] >= utf8.RuneSelf {
			l.in = bufio.NewReader(transform.NewReader(l.in, unicode.BOMOverride(transform.Nop)))
		}
	}
	l.line = l.line[:0]
	for {
		c, err := l.in.ReadByte()
		if err != nil && (err != io.EOF || len(l.line) == 0) {
			return "", err
		}
		secondHalf := l.afterCR && c == '\n'
		l.afterCR = c == '\r'
		switch {
		case secondHalf:
		case err == nil && c != '\n' && c != '\r':
			if len(l.line) <= MaxLineBytes {
				l.line = append(l.line, c)
			}
		case len(l.line) > MaxLineBytes:
			l.number++
			return "", ErrLongLine
		default:
			l.number++
			return strings.TrimPrefix(string(l.line), "\ufeff"), nil // joined files keep their marks
		}
	}
}
