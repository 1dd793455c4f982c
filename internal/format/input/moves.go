package input

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"inarow/board/notation"
)

// parseMoveList plays the moves in words, from the given one on, and returns where they end.
func (o *Options) parseMoveList(r *Record, words []string, from int, whole bool) (end int) {
	moves := words[from:]
	if !whole {
		var n int
		if n, r.Err = o.countMoves(moves); r.Err != nil {
			return len(words)
		}
		moves = moves[:n]
	}
	// Spreadsheets mark a run of digits as text, or else take it for a number.
	o.play(r, strings.TrimSuffix(strings.TrimLeft(strings.Join(moves, " "), "'="), ".0"))
	return from + len(moves)
}

func (o *Options) play(r *Record, moves string) {
	switch r.playOn(o.Style, moves); {
	case r.Err == nil:
	case strings.Contains(strings.ToUpper(moves), "E+"):
		r.Err = fmt.Errorf("%.30q is a move list that a spreadsheet has rounded: format the column as text", moves)
	case errors.Is(r.Err, notation.ErrColumnZero):
		r.Err = fmt.Errorf("%w, and these may count from 0%s", r.Err, o.flag("zero-based"))
	}
}

// isColumn reports whether a word is the number of one column, and no run of them.
func (o *Options) isColumn(word string) bool {
	return isDigits(word) && (len(word) == 1 || len(word) == 2 && o.Game.Width() >= 10 && word[0] == '1' && int(word[1]-'0') <= o.Game.Width()-10)
}

var namedMove = pattern(`^([Pp]?@)?[A-Za-z]\d*[+#!?]*$`)

func (o *Options) isOneMove(word string) bool {
	return o.isColumn(word) || namedMove().MatchString(word)
}

// mayBeScore is false for digits that are too large for one, and so may be moves.
func (o *Options) mayBeScore(word string) bool {
	if !isDigits(word) {
		return isNumber(word)
	}
	n, err := strconv.Atoi(word)
	return err == nil && n <= o.Game.WinScore(1) && (word[0] != '0' || len(word) == 1)
}

// countMoves returns how many of the words are moves, and not annotations.
func (o *Options) countMoves(words []string) (int, error) {
	first := strings.TrimLeft(words[0], "'=")
	if first == "" || !isDigits(first[:1]) { // letters or squares, up to the first number
		return 1 + slices.IndexFunc(append(slices.Clip(words[1:]), "0"), isNumber), nil
	}
	if !o.isColumn(first) && (o.Format != Moves || !o.looksGrouped(words)) {
		return 1, nil
	}
	signed := slices.IndexFunc(words, func(word string) bool { return isNumber(word) && !isDigits(word[:1]) })
	n := len(words)
	if signed > 0 {
		n = signed
	} else if o.Scored && n > 1 {
		n--
	}
	text := strings.Join(words, " ")
	switch run := slices.IndexFunc(words[:n], func(word string) bool { return isDigits(word) && !o.isColumn(word) }); {
	case o.Format == Moves:
	case run == 1 && !o.mayBeScore(words[1]):
		return 0, o.doubt(excerpt(text), "give the position alone", reading{"a row with the position " + words[1], "column 2"}, reading{"one move and a note", "column 1"})
	case run > 0, len(words) == 2 && n == 2 && o.Game.Width() < 10 && (words[1] != "0" || o.Style == notation.NumberFrom0):
		return 0, o.doubt(excerpt(text), "run the moves together, or put # before the score", reading{"all moves", "input moves"}, reading{"moves and a score", "check"})
	}
	return n, nil
}

// looksGrouped reports whether a run of digits and the words after it look like more moves: the
// next is no score, or they come in groups of one length that are no score for each move either.
func (o *Options) looksGrouped(words []string) bool {
	if o.Scored {
		words = words[:len(words)-1]
	}
	if len(words) < 2 || !isDigits(words[1]) {
		return false
	}
	perMove := len(words) > o.Game.Width() && !slices.ContainsFunc(words[1:], func(word string) bool { return !o.mayBeScore(word) })
	return !o.mayBeScore(words[1]) || len(words) > 2 && len(words[1]) == len(words[0]) && isDigits(words[2]) && len(words[2]) <= len(words[0]) && !perMove
}

// accountFor refuses a line if what follows its position may be more of it.
func (o *Options) accountFor(r *Record, text string, rest []string) error {
	if len(rest) == 1 && o.mayBeScore(rest[0]) {
		return nil
	}
	moves := rest
	if end := slices.IndexFunc(rest, func(word string) bool { return isNumber(word) && !isDigits(word) }); end >= 0 {
		moves = rest[:end]
	}
	_, more, err := o.Style.ParseMoves(r.Position, strings.Join(moves, " "))
	legal, spaced := err == nil && len(more) > 0, text[len(r.Text)] == ' '
	last := r.Text[strings.LastIndexFunc(r.Text, isSeparator)+1:]
	if isDigits(r.Text) && spaced {
		if err := o.findOtherColumn(text, []string{r.Text, rest[0]}); err != nil {
			return err
		}
	}
	switch {
	case len(r.Moves) == 0:
		if legal && spaced && (len(rest) > 1 && len(more) < o.Game.Width() || !o.mayBeScore(rest[0])) && !o.Scored {
			return fmt.Errorf("%.40q follows the board: put the word moves before moves, or # before a note", strings.Join(rest, " "))
		}
	case !isDigits(last) && isDigits(rest[0]) && !slices.ContainsFunc(rest, func(word string) bool { return !isDigits(word) && !o.isOneMove(word) }) && slices.ContainsFunc(rest, namedMove().MatchString):
		return fmt.Errorf("a number stands among the moves of %s: put a full stop after a move number, or # before a note", excerpt(text))
	case isDigits(last) && o.looksGrouped(append([]string{last}, rest...)) && (legal || spaced && len(rest[0]) == len(last)):
		return o.doubt(excerpt(text), "run the moves together, or put # before the notes", reading{"all moves", "input moves"}, reading{"the position " + last + " and notes on it", "column 1"})
	}
	return nil
}
