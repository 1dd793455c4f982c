package prove

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"inarow/board"
	"inarow/board/notation"
	"inarow/internal/boardtest"
	"inarow/internal/engine/deadline"
	"inarow/internal/engine/reference"
	"inarow/internal/tool/prove/certificate"
	"inarow/search/solver"
	"inarow/tt"
)

func newSolver() *solver.Solver { return &solver.Solver{Table: tt.NewHeapBounds(256 << 10)} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A trial is a folder, and the notes that its commands have made.
type trial struct {
	*testing.T
	dir   string
	notes []string
}

func newTrial(t *testing.T, p board.Position, exact bool, leafNodes uint64) *trial {
	tr, s := &trial{T: t, dir: t.TempDir()}, Settings{Exact: exact, LeafNodes: leafNodes}
	s.SetRoot(p, nil)
	must(Keep(tr.dir, s, nil, tr.note)).Close()
	return tr
}

func (t *trial) note(text string) { t.notes = append(t.notes, text) }
func (t *trial) open() *Folder    { return must(Open(t.dir, t.note)) }
func (t *trial) keep() *Folder    { return must(Keep(t.dir, must(ReadSettings(t.dir)), nil, t.note)) }

func (t *trial) plan(tasks int) int {
	f := t.keep()
	defer f.Close()
	return must(f.Plan(tasks, 0))
}

func (t *trial) run(ctx context.Context, s *solver.Solver) error {
	f := t.keep()
	defer f.Close()
	return f.Run(ctx, s, func() {})
}

func (t *trial) results() []string {
	return must(filepath.Glob(filepath.Join(t.dir, resultsName, "*"+resultSuffix)))
}

func (t *trial) export(toEnd *solver.Solver) string {
	var text strings.Builder
	if err := t.open().Export(t.Context(), &text, toEnd); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func check(ctx context.Context, text string) (*certificate.Certificate, []*certificate.Step, error) {
	c, err := certificate.Read(strings.NewReader(text))
	if err != nil {
		return nil, nil, err
	}
	leaves, err := c.Check()
	if err == nil {
		_, err = SolveLeaves(ctx, newSolver(), leaves, func(int, int) {})
	}
	return c, leaves, err
}

// holdTo checks the certificate, and each of its steps against the true scores.
func (t *trial) holdTo(oracle func(board.Position) int, toEnd *solver.Solver) {
	f := t.open()
	c, leaves, err := check(t.Context(), t.export(toEnd))
	if err != nil || toEnd != nil && len(leaves) > 0 {
		t.Fatalf("%s: %d leaves, %v", notation.FEN(f.root), len(leaves), err)
	}
	for _, s := range append(c.Steps, c.Claims...) {
		if score := oracle(s.Position); s.AtMost && score > s.Score || !s.AtMost && score < s.Score {
			t.Fatal(s.Errorf("the score is %d", score))
		}
	}
	known, score := f.bounds(f.root), oracle(f.root)
	if !known.Solved(!f.exact) || cmp.Compare(known.Proved(), 0) != cmp.Compare(score, 0) {
		t.Fatalf("%s: got %v, want %d", notation.FEN(f.root), known, score)
	}
}

func TestProofsOfRandomPositionsMatchMinimax(t *testing.T) {
	random := boardtest.Rand()
	for _, name := range []string{"tictactoe", "mnk-4x3-3", "connect-4x4-3", "connect-4x4-4", "connect-11x3-4"} {
		g := boardtest.Game(name)
		oracle := reference.Oracle(g)
		for round := range 12 {
			p := g.Start()
			for !p.Over() && (g.Size()-p.Ply() > 13 || random.IntN(4) > 0) {
				p = p.Play(boardtest.Pick(cmp.Or(p.SafeMoves().AndNot(p.Threats(p.Mover())), p.Moves()), random))
			}
			tr, prover := newTrial(t, p, round%2 == 0, 1+random.Uint64N(30)), newSolver()
			prover.Threads = 1 + round%3
			if err := tr.run(t.Context(), prover); err != nil {
				t.Fatal(err)
			}
			tr.holdTo(oracle, nil)
			tr.holdTo(oracle, newSolver())
		}
	}
}

func TestRoundsSurviveKilledDoubledAndLateTasks(t *testing.T) {
	g, random := boardtest.Game("connect-6x4-4"), boardtest.Rand()
	tr, rounds, most := newTrial(t, g.Start(), true, 100), 0, 0
	var late []func()
	for tasks := tr.plan(6); tasks > 0; tasks = tr.plan(6) {
		if rounds, most = rounds+1, max(most, tasks); rounds > 200 || tasks > 6 {
			t.Fatalf("round %d has %d tasks", rounds, tasks)
		}
		due := late
		late = nil
		for task := 1; task <= tasks; task++ {
			work := func(nodes uint64) func() {
				f, s := tr.open(), newSolver() // before any other task of the round has ended
				return func() { _ = f.Work(deadline.AfterNodes(t.Context(), s.Nodes, nodes), s, task) }
			}
			switch random.IntN(6) {
			case 0: // killed, or never run
			case 1:
				due = append(due, work(150)) // told to end
			case 2:
				due = append(due, work(1e9), work(1e9))
			case 3:
				late = append(late, work(1e9))
			default:
				due = append(due, work(1e9))
			}
		}
		for _, work := range due {
			work()
		}
	}
	if _, _, err := check(t.Context(), tr.export(nil)); err != nil || rounds < 5 || most < 6 || tr.notes != nil {
		t.Errorf("after %d rounds of up to %d tasks: %v, %q", rounds, most, err, tr.notes)
	}
	if status := tr.open().Status(); !strings.Contains(status, "value: loss, score -1\n") { // Tromp: on move 24
		t.Error(status)
	}
}

func TestAStoppedRunGoesOnAndKeepsItsCount(t *testing.T) {
	tr, stops, nodes := newTrial(t, boardtest.Game("connect-6x4-4").Start(), false, 200), 0, uint64(0)
	journal := filepath.Join(tr.dir, "tree.journal")
	for ; ; stops++ {
		s := newSolver()
		err := tr.run(deadline.AfterNodes(t.Context(), s.Nodes, 2000), s)
		if nodes += s.Nodes(); err == nil {
			break
		}
		if !strings.Contains(tr.open().Status(), "in hand: score >= 0? ") || tr.open().Export(t.Context(), new(bytes.Buffer), nil) == nil {
			t.Fatal(tr.open().Status())
		}
		must(0, os.WriteFile(journal, append(must(os.ReadFile(journal)), "0badc0de {"...), 0o666)) // as a crash might
	}
	if got := tr.open().Nodes(); stops < 3 || got != nodes {
		t.Errorf("after %d stops it counts %d nodes of %d", stops, got, nodes)
	}
}

// begun returns a proof with the result of one task waiting.
func begun(t *testing.T) (*trial, string) {
	tr := newTrial(t, boardtest.Game("connect-6x4-4").Start(), false, 100)
	tr.plan(2)
	must(0, tr.open().Work(t.Context(), newSolver(), 1))
	return tr, tr.results()[0]
}

func TestBadResultsAreNamedAndCostNothingElse(t *testing.T) {
	tr, good := begun(t)
	_, foreign := begun(t)
	data, nodes := must(os.ReadFile(good)), tr.open().Nodes()
	for name, bad := range map[string][]byte{
		"flipped": bytes.Replace(data, []byte(`"answer":1`), []byte(`"answer":-1`), 1), "cut": data[:len(data)/2], "empty": nil,
		"foreign": must(os.ReadFile(foreign)), "newer": bytes.Replace(data, []byte("result 1"), []byte("result 2"), 1),
	} {
		path := filepath.Join(tr.dir, resultsName, name+resultSuffix)
		must(0, os.WriteFile(path, bad, 0o666))
		must(0, os.WriteFile(good, data, 0o666)) // as if a crash had left it
		tr.notes = nil
		if tr.plan(2); len(tr.notes) != 1 || !strings.Contains(tr.notes[0], "refused "+path) || tr.open().Nodes() != nodes {
			t.Errorf("%s: %q", name, tr.notes)
		}
		if _, err := os.Stat(path + refusedSuffix); err != nil || len(tr.results()) > 0 {
			t.Errorf("%s: %v, %q", name, err, tr.results())
		}
	}
}

func TestAContradictionStopsEverything(t *testing.T) {
	tr, path := begun(t)
	var r result
	must(0, readFile(path, resultKind, &r))
	for i := range r.Facts {
		r.Facts[i].Answer *= -1
	}
	tr.plan(2)
	r.ID = "another"
	must(0, writeFile(path, resultKind, &r))
	_, openErr := Open(tr.dir, tr.note)
	_, keepErr := Keep(tr.dir, must(ReadSettings(tr.dir)), nil, tr.note)
	for _, err := range []error{openErr, keepErr} {
		if !errors.Is(err, ErrContradiction) || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), "tree.journal") {
			t.Errorf("got %v", err)
		}
	}
}

func TestEveryChangeToACertificateIsRefusedWithItsPlace(t *testing.T) {
	tr := newTrial(t, boardtest.Game("connect-5x4-4").Start(), false, 100)
	must(0, tr.run(t.Context(), newSolver()))
	text, tried := tr.export(nil), map[string]int{}
	lines := strings.SplitAfter(text, "\n")
	for i, line := range lines[4 : len(lines)-1] {
		changes := map[string]string{"removed": ""}
		if before, move, plays := strings.Cut(line, "play "); plays {
			changes["moved"] = before + "play " + string('1'+(move[0]-'0')%5) + "\n"
		} else if strings.HasSuffix(line, ">= 0 leaf\n") {
			changes["raised"] = strings.Replace(line, ">= 0", ">= 1", 1)
		}
		for name, changed := range changes {
			c, err := certificate.Read(strings.NewReader(strings.Join(lines[:4+i], "") + changed + strings.Join(lines[5+i:], "")))
			if err == nil {
				_, err = c.Check()
			}
			// Another move may be as good, and shown already.
			if err != nil && strings.HasPrefix(err.Error(), "line ") {
				tried[name]++
			} else if name != "moved" {
				t.Fatalf("%q %s: got %v", line, name, err)
			}
		}
	}
	if tried["moved"] < strings.Count(text, " play ")*9/10 || tried["raised"] < 10 {
		t.Errorf("refused only %v", tried)
	}
	// Here the tree is sound, and only the solver can tell.
	lie := certificate.Title + "\ngame connect-5x4-4\nclaim startpos >= 1\nstartpos >= 1 play 3\n3 <= -1 leaf\n"
	if _, _, err := check(t.Context(), lie); err == nil || !strings.HasPrefix(err.Error(), "line 5 (3 <= -1)") {
		t.Errorf("got %v", err)
	}
}

func TestAVersion1FolderGoesOn(t *testing.T) {
	tr := &trial{T: t, dir: t.TempDir()}
	must(0, os.CopyFS(tr.dir, os.DirFS("../../../testdata/formats/proof-1")))
	f := tr.open()
	if len(f.waiting) != 1 || f.round.Number != 2 || f.Nodes() == 0 {
		t.Fatalf("it has %d results in round %d", len(f.waiting), f.round.Number)
	}
	must(0, f.Work(t.Context(), newSolver(), len(f.round.Tasks)))
	must(0, tr.run(t.Context(), newSolver()))
	for _, text := range []string{tr.export(nil), string(must(os.ReadFile("../../../testdata/formats/certificate-1.txt")))} {
		if c, _, err := check(t.Context(), text); err != nil || len(c.Claims) != 2 || tr.notes != nil {
			t.Errorf("got %v, %q", err, tr.notes)
		}
	}
}
