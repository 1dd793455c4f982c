package row

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A field is one key of a JSON row, or one column of a CSV row.
type field struct {
	name string
	json func(r *Row) []byte // nil leaves the key out
	cell func(r *Row) string
}

// allFields are in the order of a JSON row. The user's own come last, where extra stands.
var allFields = []field{
	plain("row", func(r *Row) int64 { return r.Number }),
	plain("position", func(r *Row) string { return r.Position }),
	nullable("score", func(r *Row) *int { return r.Score }),
	plain("result", func(r *Row) string { return r.Result }),
	nullable("winner", func(r *Row) *string { return r.Winner }),
	nullable("win_in", func(r *Row) *int { return r.WinIn }),
	nullable("estimate", func(r *Row) *int { return r.Estimate }),
	plain("to_move", func(r *Row) string { return r.ToMove }),
	plain("finished", func(r *Row) bool { return r.Finished }),
	{"best", func(r *Row) []byte { return encode(r.Best) }, func(r *Row) string { return JoinMoves(r.Best) }},
	{"scores", func(r *Row) []byte { return encodeIf(r.Scores != nil, r.Scores) }, func(r *Row) string { return strings.Join(r.words, " ") }},
	{"moves", func(r *Row) []byte { return encodeIf(r.Moves != nil, r.Moves) }, func(r *Row) string { return string(encode(r.Moves)) }},
	{"line", func(r *Row) []byte { return encode(r.Line) }, func(r *Row) string { return JoinMoves(r.Line) }},
	{"depth", func(r *Row) []byte { return encodeIf(r.Depth > 0, r.Depth) }, func(r *Row) string { return string(encodeIf(r.Depth > 0, r.Depth)) }},
	plain("nodes", func(r *Row) uint64 { return r.Nodes }),
	{"time_ms", func(r *Row) []byte { return encode(r.TimeMS) }, func(r *Row) string { return strconv.FormatFloat(r.TimeMS, 'f', -1, 64) }},
	{"partial", func(r *Row) []byte { return encodeIf(r.Partial != nil, r.Partial) }, func(r *Row) string { return strings.Join(r.Partial, " ") }},
	{"error", func(r *Row) []byte { return encodeIf(r.Error != "", r.Error) }, func(r *Row) string { return r.Error }},
	{"extra", func(*Row) []byte { return nil }, func(r *Row) string { return r.extra }},
}

type scalar interface {
	bool | int | int64 | uint64 | float64 | string
}

type encodable interface {
	scalar | []*int | []string | []Move | []MoveValue
}

func encode[T encodable](value T) []byte {
	text, _ := json.Marshal(value) // these types always encode
	return text
}

func encodeIf[T encodable](present bool, value T) []byte {
	if !present {
		return nil
	}
	return encode(value)
}

func plain[T scalar](name string, get func(*Row) T) field {
	return field{name, func(r *Row) []byte { return encode(get(r)) }, func(r *Row) string { return fmt.Sprint(get(r)) }}
}

func nullable[T int | string](name string, get func(*Row) *T) field {
	cell := func(r *Row) string { return orBlank(get(r)) }
	return field{name, func(r *Row) []byte {
		if value := get(r); value != nil {
			return encode(*value)
		}
		return []byte("null")
	}, cell}
}

// Fields names some fields of a row, in the order that they are wanted. Empty means the usual ones.
type Fields []string

// UnmarshalText adds a list of names with commas or spaces between them.
func (f *Fields) UnmarshalText(text []byte) error {
	names := strings.Fields(strings.ReplaceAll(strings.ToLower(string(text)), ",", " "))
	if len(names) == 0 {
		names = []string{""}
	}
	for _, name := range names {
		if !slices.Contains(FieldNames(), name) {
			return fmt.Errorf("unknown field %.40q: use %s", name, strings.Join(FieldNames(), ", "))
		} else if !slices.Contains(*f, name) {
			*f = append(*f, name)
		}
	}
	return nil
}

// FieldNames lists every field.
func FieldNames() (names []string) {
	for _, f := range allFields {
		names = append(names, f.name)
	}
	return names
}

// Has reports whether any of some fields is wanted.
func (f Fields) Has(names ...string) bool {
	return len(f) == 0 || slices.ContainsFunc(names, func(name string) bool { return slices.Contains(f, name) })
}

// pick returns the fields that are wanted, or if none is named, all but some.
func (f Fields) pick(unusual ...string) (picked []field) {
	if len(f) == 0 {
		return slices.DeleteFunc(slices.Clone(allFields), func(own field) bool { return slices.Contains(unusual, own.name) })
	}
	for _, name := range f {
		picked = append(picked, allFields[slices.Index(FieldNames(), name)])
	}
	return picked
}
