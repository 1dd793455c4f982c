package input

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"inarow/internal/format/pgn"
)

var (
	listItem  = pattern(`^(\d{1,9})([.)])\s+(\S.*)$`)
	pgnMarks  = pattern(`[{(;*$]|\d\.(\s|\D|$)|\b(1-0|0-1|1/2-1/2)\b`)
	otherKind = pattern(`^(\d\d+(\s|,|$)|\{\s*["']|\w+\(\[|\[[^A-Za-z]|\S*/\S*/|(?i:startpos|position)|[.|+_-])`)
)

// asItem reads a line of a numbered list, in which each number has a whole position. It is sure
// of that if a PGN could not have such a line.
func (o Options) asItem(text string) (number int, position string, sure bool) {
	if !isDigits(text[:min(1, len(text))]) || o.Format == PGN {
		return 0, "", false
	}
	parts := listItem().FindStringSubmatch(withoutComment(text))
	if parts == nil || pgnMarks().MatchString(parts[3]) && !strings.Contains(parts[3], "://") {
		return 0, "", false
	}
	number, _ = strconv.Atoi(parts[1])
	words := splitWords(parts[3])
	return number, parts[3], o.Format == Moves || parts[2] == ")" || len(words) > 2 || slices.ContainsFunc(words, func(word string) bool { return !o.isOneMove(word) })
}

// beginsGame reports whether a line is the start of a PGN, or an item of a numbered list.
func (r *Reader) beginsGame(l line) bool {
	o := &r.options
	if !strings.ContainsAny(l.text[:min(len(l.text), 10)], ".)[") || o.Column != "" {
		return o.Format == PGN
	}
	number, _, sure := o.asItem(l.text)
	return o.Format == PGN || sure || number > 1 && number == r.lastItem+1 || o.Format == Auto && pgn.Begins(l.text)
}

func (r *Reader) readGame(first line) (record Record) {
	o := r.options
	if number, position, sure := o.asItem(first.text); sure || number > 1 {
		r.lastItem = number
		return o.parseLine(position)
	}
	r.lastItem = 0
	parser, err := r.gatherGame(first)
	record.Text = strings.TrimSpace(strings.Join(parser.Moves, " "))
	if fen := parser.Tag("FEN"); fen != "" {
		if !strings.Contains(fen, " moves ") && record.Text != "" {
			fen += " moves"
		}
		record.Text = strings.TrimSpace(fen + " " + record.Text)
	}
	record.Text = cmp.Or(record.Text, "startpos")
	for _, tag := range parser.Tags {
		record.Fields = append(record.Fields, Field{Name: tag.Name, Text: tag.Value})
	}
	record.Start, record.Moves, record.Err = parser.Replay(o.Game, o.Style)
	record.Position, record.Err = record.Start, cmp.Or(err, record.Err)
	for _, move := range record.Moves {
		record.Position = record.Position.Play(move)
	}
	return record
}

// gatherGame feeds a parser up to the game's result, or to the start of another record.
// A comment or variation that is never closed costs only the paragraph in which it begins.
func (r *Reader) gatherGame(first line) (parser pgn.Parser, err error) {
	const maxOpenLines = 500
	o, l, afterBlank := r.options, first, false
	held := 0 // lines ahead that have been fed, but are the game's only if what is open closes
	for {
		ended, rest := parser.Feed(l.text)
		if !parser.IsOpen() {
			r.in.drop(held)
			held = 0
		}
		if ended {
			r.in.putBack(l.from(len(l.text) - len(rest)))
			return parser, err
		}
		previous := l
		l, afterBlank = r.in.peek(held), l.text == ""
		if parser.IsOpen() {
			if held++; l.err != nil || held > maxOpenLines || pgn.Begins(l.text) && (afterBlank || l.text[0] == '[') {
				r.skipParagraph(held - 1)
				return parser, errors.New("a comment or a variation is never closed")
			}
			continue
		}
		number, _, sure := o.asItem(l.text)
		bare := len(parser.Tags) == 0 && o.Format != PGN
		if l.err != nil || len(parser.Moves) > 0 && l.text != "" &&
			(r.beginsOtherKind(l) || bare && (sure || !parser.Expects(l.text, afterBlank))) {
			return parser, err
		}
		if before, moves, _ := o.asItem(previous.text); bare && before > 0 && number == before+1 && len(splitWords(moves)) == 1 {
			err = o.doubt(excerpt(first.text+" …"), "write a game on one line", reading{"one game", "input pgn"}, reading{"a list of games", "input moves"})
		}
		r.in.drop(1)
	}
}

// beginsOtherKind reports whether the next line is plainly no part of a PGN.
func (r *Reader) beginsOtherKind(l line) bool {
	return otherKind().MatchString(l.text) && !pgn.BeginsWithResult(l.text) || l.text == "{" && strings.HasPrefix(r.in.peek(1).text, `"`) ||
		r.options.isLabels(l.text) || len(r.options.diagramRow(l.text).cells) == r.options.Game.Width() || strings.Contains(l.text, "pos=")
}

// skipParagraph passes over lines ahead, up to an empty one or a result, if one is among so many.
func (r *Reader) skipParagraph(limit int) {
	for i := range limit {
		if words := strings.Fields(r.in.peek(i).text); len(words) == 0 || pgn.BeginsWithResult(words[len(words)-1]) {
			r.in.drop(i + 1)
			return
		}
	}
}
