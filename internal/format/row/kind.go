package row

import (
	"regexp"
	"strings"
)

// AreRows reports whether a file begins as one of the outputs does.
func AreRows(start []byte) bool {
	const (
		position = `([\d'="\[{(].*|[a-pA-P\d@,; \t]+|(?i:startpos|position|fen|[bxo.]{9}).*|\S*(/|pos=).*)`
		score    = `(-|\?|[<>]=-?\d+|~[+-]\d+|-?\d+)`
		drawing  = ` +\d+( +[.xo])+`
	)
	field := "(" + strings.Join(FieldNames(), "|") + ")"
	return regexp.MustCompile(`^(` + position + ` ` + score + `|` + drawing + `)\r?\n|^\{"` + field + `":\S|^` +
		field + `((,` + field + `)*|(,` + field + `)*,extra,.*)\r?\n`).Match(start)
}
