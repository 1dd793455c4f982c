package input

import (
	"errors"
	"io"
	"strings"
	"time"

	"inarow/internal/format/textfile"
)

// A line is one line of input, or what came in its place.
type line struct {
	raw    string
	text   string // without the space around it
	number int
	err    error
}

func (l line) indent() int { return strings.Index(l.raw, l.text) }

// from returns the part of a line's text from some byte on, as a line of its own.
func (l line) from(offset int) line {
	rest := strings.TrimSpace(l.text[offset:])
	return line{raw: rest, text: rest, number: l.number}
}

// A cursor is a place among lines. It shows those ahead, whether they have arrived or not, so
// that where a record ends does not depend on how its bytes came.
type cursor struct {
	lines *textfile.Lines
	live  bool // a program may be writing them, and waiting for answers
	ahead []line
	// late brings the line after those, if a glance has given up on it.
	late chan line
}

func (c *cursor) read() line {
	raw, err := c.lines.Next()
	return line{raw, strings.TrimSpace(raw), c.lines.Number(), err}
}

// peek returns the line after so many more. Past the end, or a failed read, it returns that again.
func (c *cursor) peek(skip int) line {
	for len(c.ahead) <= skip {
		if last := len(c.ahead) - 1; last >= 0 && c.ahead[last].ends() {
			return c.ahead[last]
		} else if c.late != nil {
			c.ahead, c.late = append(c.ahead, <-c.late), nil
		} else {
			c.ahead = append(c.ahead, c.read())
		}
	}
	return c.ahead[skip]
}

func (l line) ends() bool { return l.err != nil && !errors.Is(l.err, textfile.ErrLongLine) }

// patience is how long a writer may fall silent after text that has an answer by itself, but may
// also be the start of a longer record. It is then taken to be waiting for that answer.
const patience = 1500 * time.Millisecond

// glance is peek for such text. After that silence it returns io.EOF, though more may come.
func (c *cursor) glance(skip int, patience time.Duration) line {
	if !c.live || skip != len(c.ahead) || skip > 0 && c.ahead[skip-1].ends() {
		return c.peek(skip)
	}
	if c.late != nil && len(c.late) == 0 {
		return line{err: io.EOF}
	} else if c.late == nil {
		late := make(chan line, 1)
		go func() { late <- c.read() }()
		select {
		case l := <-late:
			c.ahead = append(c.ahead, l)
		case <-time.After(patience):
			c.late = late
			return line{err: io.EOF}
		}
	}
	return c.peek(skip)
}

func (c *cursor) next() line {
	if len(c.ahead) == 0 && c.late == nil {
		l := c.read()
		if l.ends() {
			c.ahead = append(c.ahead, l)
		}
		return l
	}
	l := c.peek(0)
	if !l.ends() {
		c.ahead = c.ahead[1:]
	}
	return l
}

// drop passes over lines that have been seen.
func (c *cursor) drop(count int) { c.ahead = c.ahead[count:] }

// putBack makes a line the next, unless it is empty.
func (c *cursor) putBack(l line) {
	if l.text != "" {
		c.ahead = append([]line{l}, c.ahead...)
	}
}
