package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"inarow/internal/format/textfile"
)

// A literal is a value in brackets: JSON, or what Python, numpy or PyTorch print.
var literalStart = pattern(`^([\[{]|[\w.]*\([\[\d])`)

func (r *Reader) beginsLiteral(l line) bool {
	c := l.text[0]
	return c == '[' || c == '{' || r.inList && c == '"' || (c < '0' || c > '9') && literalStart().MatchString(l.text)
}

// A scanner follows the brackets of a literal to its end.
type scanner struct {
	closers []byte // that are awaited, the innermost last
	text    []byte
	// wantsObjects stops it at an object that is the first element of an array.
	wantsObjects bool
}

type scanResult int

const (
	goesOn scanResult = iota
	closed
	broken
	holdsObjects
)

// scan takes in a line, and returns how much of it belongs to the literal.
func (s *scanner) scan(text string) (used int, result scanResult) {
	var quote byte
	for i := 0; i < len(text) && result == goesOn; i++ {
		c, last := text[i], len(s.closers)-1
		switch opener := strings.IndexByte("[{(", c); {
		case quote != 0 && c == '\\':
			i++
		case quote != 0 && c == quote:
			if quote = 0; last < 0 {
				result = closed
			}
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '{' && last == 0 && s.wantsObjects:
			result = holdsObjects
		case opener >= 0:
			s.closers, s.wantsObjects = append(s.closers, "]})"[opener]), s.wantsObjects && last < 0 && c == '['
		case c == ']' || c == '}' || c == ')':
			if last < 0 || s.closers[last] != c {
				result = broken
			} else if s.closers = s.closers[:last]; last == 0 {
				result = closed
			}
		case c > ' ':
			s.wantsObjects = false
		}
		used = min(i+1, len(text))
	}
	if quote != 0 {
		result = broken
	}
	s.text = append(append(s.text, text[:used]...), '\n')
	return used, result
}

// readLiteral reads a literal that begins on a line, and may go on over more. A list of objects,
// or any that is too long to hold, is read an element at a time.
func (r *Reader) readLiteral(first line, record *Record) (found bool) {
	const maxUnindented = 1000
	s, last, more, unindented := scanner{wantsObjects: !r.inList}, first, 0, 0
	used, result := s.scan(first.text)
	for result == goesOn && len(s.text) <= textfile.MaxLineBytes && unindented < maxUnindented {
		// A line of JSON Lines that is cut short must get its answer, and must not swallow the next.
		hasContent := len(first.text) > 2
		if more == 0 && hasContent {
			last = r.in.glance(more, patience)
		} else {
			last = r.in.peek(more)
		}
		outside := last.indent() <= first.indent()
		if last.err != nil || hasContent && outside && strings.HasPrefix(last.text, opening(first.text)) {
			result = broken
			break
		}
		if outside {
			unindented++
		}
		used, result = s.scan(last.text)
		more++
	}

	switch {
	case result == holdsObjects || len(s.text) > textfile.MaxLineBytes && first.text[0] == '[' && !r.inList:
		r.inList = true
		r.in.putBack(first.from(1))
		return false
	case result != closed:
		*record = Record{Text: first.text, Err: errors.New("bad JSON: a bracket or a quote is not closed")}
		if more > 0 {
			r.skipInside(first)
		}
		return true
	}
	r.in.drop(more)
	if r.inList {
		*record = r.options.parseJSON(s.text)
	} else if *record, r.elements = r.options.parseLiteral(s.text); r.elements != nil {
		r.elementsLine, r.begun = first.number, true
	}
	rest := last.from(len(last.text) - len(strings.TrimLeftFunc(last.text[used:], isSeparator)))
	if r.inList || len(r.elements) > 0 || r.options.isAnotherLiteral(rest.text) {
		r.in.putBack(rest)
	} else {
		record.annotate(annotationField, splitWords(rest.text))
	}
	return len(r.elements) == 0
}

// isAnotherLiteral tells a second record on a line from a note, such as a score for each move.
func (o Options) isAnotherLiteral(text string) bool {
	first, _, _ := strings.Cut(text, "]")
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") && len(splitWords(first)) != o.Game.Width() && (strings.HasPrefix(text, "[[") || o.parseCell(first+"]").Err == nil)
}

// opening returns the brackets that a literal begins with, which a line of its own content lacks.
func opening(text string) string {
	start := strings.IndexAny(text, "[{")
	if start < 0 {
		return "("
	}
	return text[:len(text)-len(strings.TrimLeft(text[start+1:], "["))]
}

// skipInside passes over the lines that belong to a broken literal, by their indents.
func (r *Reader) skipInside(first line) {
	for {
		l := r.in.glance(0, patience)
		inside, closer := l.indent() > first.indent(), l.indent() == first.indent() && allOf(l.text, "]}),")
		if l.err != nil || l.text == "" || !inside && !closer {
			return
		}
		if r.in.drop(1); closer {
			return
		}
	}
}

// nextElement returns a line of a list without what stands between its elements.
func (r *Reader) nextElement(l line) line {
	text := strings.TrimLeft(l.text, ", \t")
	if text, closed := strings.CutPrefix(text, "]"); closed {
		r.inList = false
		return l.from(len(l.text) - len(strings.TrimLeft(text, ", \t")))
	} else if text != l.text {
		return l.from(len(l.text) - len(text))
	}
	return l
}

var literalToken = pattern(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|[\w.]+\(|\w+=[^,)]*|[][{}(),:]|[^][{}(),:\s]+`)

// compactJSON returns a literal as JSON with no spaces.
func compactJSON(literal []byte) ([]byte, error) {
	var compact bytes.Buffer
	err := json.Compact(&compact, literal)
	if err != nil && json.Compact(&compact, fromPython(string(literal))) != nil {
		return nil, fmt.Errorf("bad JSON: %w", err)
	}
	return compact.Bytes(), nil
}

// fromPython drops calls such as array(…, dtype=int8), and adds the commas that numpy leaves out.
func fromPython(literal string) (text []byte) {
	var calls []bool // for each open parenthesis, whether it is a call's and not a tuple's
	previous := ""
	for _, token := range literalToken().FindAllString(literal, -1) {
		comma := token == "," && previous == ","
		switch previous = token; {
		case comma:
			return nil
		case token == "," || token[0] != '"' && token[0] != '\'' && strings.Contains(token, "="):
			continue
		case strings.HasSuffix(token, "("):
			if calls = append(calls, token != "("); token != "(" {
				continue
			}
			token = "["
		case token == ")" && len(calls) > 0:
			call := calls[len(calls)-1]
			if calls = calls[:len(calls)-1]; call {
				continue
			}
			token = "]"
		case !strings.Contains("[]{}:", token):
			token = jsonScalar(token)
		}
		if len(text) > 0 && !strings.Contains("]}:", token) && !slices.Contains([]byte("[{:"), text[len(text)-1]) {
			text = append(text, ',')
		}
		text = append(text, token...)
	}
	return text
}

func jsonScalar(token string) string {
	if n, err := strconv.ParseFloat(token, 64); err == nil && strings.Contains(token, ".") {
		return strconv.FormatFloat(n, 'f', -1, 64)
	} else if word := strings.Replace(strings.ToLower(token), "none", "null", 1); token[0] != '"' && json.Valid([]byte(word)) {
		return word
	} else if token[0] == '"' {
		return token
	}
	return `"` + strings.NewReplacer(`\'`, `'`, `"`, `\"`).Replace(strings.Trim(token, "'")) + `"`
}
