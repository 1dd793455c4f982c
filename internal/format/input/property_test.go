package input

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"inarow/board"
	"inarow/board/notation"
	"inarow/internal/boardtest"
	"inarow/internal/format/pgn"
)

// A sample is an unfinished position, and the way to it.
type sample struct {
	position board.Position
	moves    []board.Square
}

func anySample(g *board.Game, random *rand.Rand) sample {
	s := sample{position: g.Start()}
	for plies := 3 + random.IntN(g.Size()*2/3-3); len(s.moves) < plies; {
		move := boardtest.Pick(s.position.Moves(), random)
		if s.position.Play(move).Over() {
			return anySample(g, random)
		}
		s.position, s.moves = s.position.Play(move), append(s.moves, move)
	}
	return s
}

func (s sample) list(style notation.Style, separator string) string {
	return strings.ReplaceAll(style.Moves(s.position.Game(), s.moves), " ", separator)
}

// grid returns rows from the top, in symbols for an empty cell and for the two players.
func (s sample) grid(symbols ...string) (rows [][]string) {
	g := s.position.Game()
	for row := g.Height() - 1; row >= 0; row-- {
		cells := slices.Repeat(symbols[:1], g.Width())
		for column := range cells {
			if square := g.Square(column, row); s.position.Stones(board.First).Has(square) {
				cells[column] = symbols[1]
			} else if s.position.Filled().Has(square) {
				cells[column] = symbols[2]
			}
		}
		rows = append(rows, cells)
	}
	return rows
}

// relative is grid with the side to move's symbol first.
func (s sample) relative(empty, own, other string) [][]string {
	if s.position.Mover() == board.Second {
		own, other = other, own
	}
	return s.grid(empty, own, other)
}

func upsideDown(rows [][]string) [][]string {
	slices.Reverse(rows)
	return rows
}

func transposed(rows [][]string) [][]string {
	columns := make([][]string, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			columns[i] = append(columns[i], cell)
		}
	}
	return columns
}

func joined(rows [][]string, open, inside, shut, between string) string {
	var lines []string
	for _, row := range rows {
		lines = append(lines, open+strings.Join(row, inside)+shut)
	}
	return strings.Join(lines, between)
}

func nested(rows [][]string) string { return "[" + joined(rows, "[", ", ", "]", ", ") + "]" }
func flat(rows [][]string) string   { return joined(rows, "", ",", "", ",") }

func (s sample) openSpiel(write func([][]string) string) string {
	return "[" + write(upsideDown(s.grid("0.0", "1.0", "0.0"))) + "," + write(upsideDown(s.grid("0.0", "0.0", "1.0"))) + "," + write(upsideDown(s.grid("1.0", "0.0", "0.0"))) + "]"
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

var forms = []struct {
	name  string
	write func(s sample) string
}{
	{"run", func(s sample) string { return s.list(notation.Number, "") }},
	{"run and score", func(s sample) string { return s.list(notation.Number, "") + " 3" }},
	{"numbers", func(s sample) string { return s.list(notation.Number, ", ") }},
	{"letters", func(s sample) string { return s.list(notation.Letter, "") }},
	{"squares", func(s sample) string { return s.list(notation.Square, " ") + " # a note" }},
	{"link", func(s sample) string { return "https://example.org/?pos=" + s.list(notation.Number, "") }},
	{"array of moves", func(s sample) string { return "[" + s.list(notation.Number, ",") + "]" }},
	{"FEN", func(s sample) string { return notation.FEN(s.position) }},
	{"PGN", func(s sample) string {
		return pgn.Game{Tags: []pgn.Tag{{Name: "Event", Value: "a"}}, Moves: strings.Fields(s.list(notation.Drop, " ")), Comment: "so", Result: "*"}.Format(0)
	}},
	{"bare PGN", func(s sample) string { return pgn.Game{Moves: strings.Fields(s.list(notation.Square, " "))}.Format(0) }},
	{"ConnectX", func(s sample) string { return `{"board": [` + flat(s.grid("0", "1", "2")) + "]}" }},
	{"indented JSON", func(s sample) string {
		text, _ := json.MarshalIndent(json.RawMessage(`{"id":1,"board":`+nested(s.grid("0", "1", "2"))+"}"), "", "  ")
		return string(text)
	}},
	{"BitBully", func(s sample) string { return nested(transposed(upsideDown(s.grid("0", "1", "2")))) }},
	{"canonical", func(s sample) string { return nested(s.relative("0", "1", "-1")) }},
	{"pgx", func(s sample) string { return "[" + flat(s.grid("-1", "0", "1")) + "]" }},
	{"PettingZoo", func(s sample) string { return nested(s.relative("[false,false]", "[true,false]", "[false,true]")) }},
	{"printed PettingZoo", func(s sample) string {
		return "{'observation': array([" + joined(s.relative("[0, 0]", "[1, 0]", "[0, 1]"), "[", ",\n        ", "]", ",\n\n       ") +
			"], dtype=int8), 'action_mask': array([1, 1, 1, 1, 1, 1, 1], dtype=int8)}"
	}},
	{"OpenSpiel", func(s sample) string { return s.openSpiel(nested) }},
	{"flat OpenSpiel", func(s sample) string { return s.openSpiel(flat) }},
	{"numpy", func(s sample) string { return "[" + joined(s.grid(" 0.", " 1.", "-1."), "[", " ", "]", "\n ") + "]" }},
	{"torch", func(s sample) string {
		return "tensor([" + joined(s.grid("0", "1", "2"), "[", ", ", "]", ",\n        ") + "])"
	}},
	{"Python", func(s sample) string { return nested(s.grid("None", "'X'", "'O'")) }},
	{"data set", func(s sample) string { return flat(transposed(upsideDown(s.grid("b", "x", "o")))) + ",draw" }},
	{"diagram", func(s sample) string { return notation.Diagram(s.position) }},
	{"labelled diagram", func(s sample) string { return "1 2 3 4 5 6 7\n" + joined(s.grid(".", "X", "O"), "", " ", "", "\n") }},
	{"Kaggle's diagram", func(s sample) string {
		const rule = "+---+---+---+---+---+---+---+\n"
		return rule + joined(s.grid("0", "1", "2"), "| ", " | ", " |\n"+rule, "")
	}},
	{"blank cells", func(s sample) string { return joined(s.grid(" ", "R", "Y"), "| ", " | ", " |", "\n") }},
	{"emoji", func(s sample) string { return joined(s.grid("⚪", "🔴", "🟡"), "", "", "", "\n") }},
	{"savetxt", func(s sample) string { return joined(s.grid("0", "1", "2"), "", " ", "", "\n") }},
	{"diagram in a string", func(s sample) string { return `{"board": ` + quoted(notation.Diagram(s.position)) + "}" }},
}

// A chunked reader gives its text in pieces of any size.
type chunked struct {
	text   string
	random *rand.Rand
}

func (c *chunked) Read(buffer []byte) (int, error) {
	if c.text == "" {
		return 0, io.EOF
	}
	n := copy(buffer[:min(len(buffer), 1+c.random.IntN(1<<c.random.IntN(8)))], c.text)
	c.text = c.text[n:]
	return n, nil
}

// vary changes a file in ways that must not matter.
func vary(text string, random *rand.Rand) string {
	for _, change := range []func(string) string{
		func(s string) string { return "# my games\n\n" + s },
		func(s string) string { return strings.ReplaceAll(s, "\n", " \t\n") },
		func(s string) string { return strings.TrimRight(s, "\n") },
		func(s string) string { return strings.ReplaceAll(s, "\n", []string{"\r\n", "\r"}[random.IntN(2)]) },
		func(s string) string { return "\ufeff" + s },
	} {
		if random.IntN(3) == 0 {
			text = change(text)
		}
	}
	return text
}

func TestAnyPositionInAnyFormReadsBackHoweverItArrives(t *testing.T) {
	random := boardtest.Rand()
	for range 1000 {
		var want []Record
		text := ""
		for range 1 + random.IntN(4) {
			s := anySample(standard.Game, random)
			text += forms[random.IntN(len(forms))].write(s) + []string{"\n", "\n\n"}[random.IntN(2)]
			want = append(want, Record{Position: s.position})
		}
		text = vary(text, random)
		if got := readFrom(t, &chunked{text, random}, text, standard); describe(got) != describe(want) {
			t.Fatalf("%q: got\n%s\nwant\n%s", text, describe(got), describe(want))
		}
	}
}

func damage(text string, random *rand.Rand) string {
	const intruders = "\"'{}[]()#,;|*.1x \n"
	at, intruder := random.IntN(len(text)), string(intruders[random.IntN(len(intruders))])
	return []string{text[:at], text[at:], text[:at] + text[at+1:], text[:at] + intruder + text[at:]}[random.IntN(4)]
}

// Records of more than one line have an empty line between them.
func TestDamageToOneRecordHidesNoOther(t *testing.T) {
	random := boardtest.Rand()
	for round := range 3000 {
		form, text, own, other := forms[round%len(forms)].write, "", anySample(standard.Game, random), anySample(standard.Game, random)
		if round%5 == 0 {
			text, form = "id,moves,note\n", func(s sample) string { return `7,"` + s.list(notation.Number, " ") + `",a note` }
		}
		between := "\n"
		if strings.Contains(form(own), "\n") {
			between = "\n\n"
		}
		text += strings.Join([]string{form(own), damage(form(other), random), form(own), form(own)}, between)
		records := readAll(t, text, standard)
		if len(records) < 3 || describe([]Record{records[0], records[len(records)-2], records[len(records)-1]}) != describe(slices.Repeat([]Record{{Position: own.position}}, 3)) {
			t.Fatalf("%s\ngave\n%s", text, describe(records))
		}
	}
}

func TestAListTooLongToHoldIsStillRead(t *testing.T) {
	const count = 150_000
	records := readAll(t, "[\n"+strings.Repeat("  \"4453\",\n", count)+"  [4, 4]\n]\n45", standard)
	if got := fmt.Sprint(len(records), " ", records[0].Text, " ", records[count].Text, " ", records[count+1].Text); got != "150002 4453 [4,4] 45" {
		t.Errorf("got %s", got)
	}
}
