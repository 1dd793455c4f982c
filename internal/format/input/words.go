package input

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

func isSeparator(r rune) bool {
	return r == ',' || r == ';' || r == '|' || (r < '0' || r > 'z') && unicode.IsSpace(r)
}

func splitWords(text string) []string { return strings.FieldsFunc(text, isSeparator) }

func allOf(text, symbols string) bool { return text != "" && strings.Trim(text, symbols) == "" }

func isDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return text != ""
}

func isNumber(text string) bool { return allOf(text, "0123456789+-−.") }

// isMissingValue reports whether text begins with what a spreadsheet writes in a cell that failed.
func isMissingValue(text string) bool {
	return !isDigits(text[:1]) && slices.ContainsFunc([]string{"#N/A", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#DIV/0!", "N/A", "NAN", "NULL"},
		func(mark string) bool { return strings.HasPrefix(strings.ToUpper(text), mark) })
}

// pattern compiles a regular expression when it is first needed, to keep the start quick.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
