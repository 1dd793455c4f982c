package pgn

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"inarow/board"
	"inarow/board/notation"
	"inarow/internal/boardtest"
)

func parse(text string) (games []Game) {
	var p Parser
	for line := range strings.Lines(text) {
		ended, rest := p.Feed(line)
		if ended {
			games, p = append(games, p.Game), Parser{}
		}
		p.Feed(rest)
	}
	return games
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	random := boardtest.Rand()
	for range 200 {
		g := boardtest.AnyGame(random)
		start, _ := boardtest.Late(g, g.Size()-random.IntN(4), random)
		game := Game{Tags: []Tag{{"White", `a "b" \ c`}, {"Variant", g.String()}, {"FEN", notation.FEN(start)}}, Result: "*"}
		var moves []board.Square
		for p := start; !p.Over(); p = p.Play(moves[len(moves)-1]) {
			moves = append(moves, boardtest.Pick(p.Moves(), random))
			game.Moves = append(game.Moves, notation.Drop.Move(g, moves[len(moves)-1]))
		}
		text := game.Format(start.Ply())
		if diff := cmp.Diff([]Game{game}, parse(text)); diff != "" {
			t.Fatal(diff)
		}
		if gotStart, got, err := game.Replay(board.TicTacToe(), notation.Number); err != nil || gotStart != start || !cmp.Equal(got, moves) {
			t.Fatalf("%s: got %v, %v", text, got, err)
		}
	}
}

func TestTagsAndCommentsStayText(t *testing.T) {
	game := Game{Tags: []Tag{{"White", "a\"]\n[Result \"1-0"}}, Moves: []string{"d1"}, Comment: "} 1-0\n\n[Event \"x\"] {", Result: "*"}
	want := []Game{{Tags: []Tag{{"White", `a"] [Result "1-0`}}, Moves: game.Moves, Result: "*"}}
	if diff := cmp.Diff(want, parse(game.Format(0))); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyTheMainLineIsRead(t *testing.T) {
	text := "[Event \"a\"]\n% an escape\n1. d1! {a comment\nof two lines} d2?! (1... c1 (1... b1) 2. c2) $2 ; the rest\n2.e1 c1#\n[Event \"b\"]\n1... @a1 1/2-1/2\n"
	want := []Game{
		{Tags: []Tag{{"Event", "a"}}, Moves: []string{"d1", "d2", "e1", "c1"}},
		{Tags: []Tag{{"Event", "b"}}, Moves: []string{"a1"}, Result: "1/2-1/2"},
	}
	if diff := cmp.Diff(want, parse(text)); diff != "" {
		t.Error(diff)
	}
}
