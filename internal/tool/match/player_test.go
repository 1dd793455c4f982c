package match

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"inarow/board/notation"
	"inarow/internal/engineproc"
)

func TestParsePlayers(t *testing.T) {
	got, err := ParsePlayers([]string{
		`"my engines/new" --threads=2 x arg=k=v TC=2+0.02 "option.Skill Level=5" option.hash=8`,
		`old name="the old one" protocol=UGI`,
		`old protocol=ugi notation=letter movetime=1.5s nodes=9`,
	}, "option.Hash=16", Limit{Depth: 3})
	hash := []engineproc.Option{{Name: "Hash", Value: "16"}}
	want := []Player{
		{"new", engineproc.Config{
			Command: "my engines/new", Args: []string{"--threads=2", "x", "k=v"}, Protocol: engineproc.UCI,
			Options: []engineproc.Option{{Name: "Skill Level", Value: "5"}, {Name: "hash", Value: "8"}},
		}, Limit{Time: 2 * time.Second, Increment: 20 * time.Millisecond}},
		{"the old one", engineproc.Config{Command: "old", Protocol: engineproc.UGI, Notation: notation.Square, Options: hash}, Limit{Depth: 3}},
		{"old", engineproc.Config{Command: "old", Protocol: engineproc.UGI, Notation: notation.Letter, Options: hash}, Limit{MoveTime: 1500 * time.Millisecond, Nodes: 9}},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestNamesDiffer(t *testing.T) {
	for engines, want := range map[string]string{
		"./new,./old": "new,old", "a/x,b/x": "a/x,b/x", "./x,./x": "x-1,x-2", "y name=x,./x": "x,./x",
	} {
		players, err := ParsePlayers(strings.Split(engines, ","), "", Limit{})
		if err != nil || players[0].Name+","+players[1].Name != want || players[0].Limit != DefaultLimit {
			t.Errorf("%s: got %v, %v; want %s", engines, players, err, want)
		}
	}
}

func TestBadPlayers(t *testing.T) {
	for settings, want := range map[string]string{
		"dpeth=3": "unknown setting", "depth=0": "from 1 to", "nodes=-1": "above 0", "tc=x/60": "40/60", "tc=0+0": "1+0.01", "tc=1:2:3": "1:30", "tc=NaN": "1+0.01",
		"tc=1+-1": "1+0.01", "movetime=1e99": "milliseconds", "protocol=cfp": "not uci or ugi", "notation=san": "unknown notation",
		"name=a": "two engines are named", "name=\x1b": "printable", "'": "not closed",
	} {
		if _, err := ParsePlayers([]string{"x name=a", "y " + settings}, "", Limit{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", settings, err, want)
		}
	}
}
