package prove

import (
	"context"
	"os"
	"slices"
	"testing"

	"inarow/board"
	"inarow/internal/boardtest"
	"inarow/search/solver"
	"inarow/tt"
)

// A replay answers from the record of a finished proof, at the recorded costs. A solver answers
// what the record does not, since invented answers would contradict each other in transpositions.
type replay struct {
	record *tree
	own    map[question]uint64 // the nodes spent on each, apart from its children
	solver solverOracle
}

func newReplay(record *tree, s *solver.Solver) *replay {
	r := &replay{record, map[question]uint64{}, solverOracle{s}}
	for q, n := range record.nodes {
		if r.own[q] += n.nodes; len(n.parents) > 0 {
			r.own[n.parents[0].question] -= n.nodes
		}
	}
	return r
}

func (r *replay) ask(ctx context.Context, q question, nodes uint64) (answer, uint64) {
	if n := r.record.nodes[q]; n != nil && n.isSplit {
		return open, r.own[q]
	} else if a := r.record.answerTo(q); a != open {
		return a, r.own[q]
	}
	return r.solver.ask(ctx, q, nodes)
}

func (r *replay) preview(q question, _ uint64) (preview solver.Preview, spent uint64) {
	n := r.record.nodes[q]
	if n == nil || !n.isSplit {
		return r.solver.preview(q, 0)
	}
	moves := slices.Collect(q.position.Moves().Squares())
	place := func(move board.Square) int {
		if child := r.record.nodes[q.after(move)]; child != nil && child.answer != open {
			return slices.Index(n.children, child)
		}
		return len(moves)
	}
	slices.SortStableFunc(moves, func(a, b board.Square) int { return place(a) - place(b) })
	return solver.Preview{Moves: moves, Odds: float64(n.odds) / 4}, 0
}

// A simulation is a proof that workers have made in rounds.
type simulation struct {
	*tree
	rounds  int
	longest uint64 // the nodes of each round's longest task, added up
	all     uint64 // those of all tasks
}

func (r *replay) simulate(ctx context.Context, workers int) (s simulation) {
	emptyTree := func() *tree { return newTree(r.record.root, r.record.exact, r.record.leafNodes) }
	s.tree = emptyTree()
	planner := &explorer{tree: s.tree, oracle: r}
	for ; ; s.rounds++ {
		nodes := taskNodes(s.all, s.leafNodes, workers)
		tasks := must(planner.divide(workers, nodes))
		if len(tasks) == 0 {
			return s
		}
		most, known := uint64(0), slices.Clone(planner.found)
		for _, task := range tasks {
			worker := &explorer{tree: emptyTree(), oracle: r}
			for _, f := range known {
				must(0, worker.learn(f, ""))
			}
			must(0, worker.work(ctx, task, nodes))
			for _, f := range worker.found {
				must(0, planner.record(f))
			}
			most, s.all = max(most, worker.worked), s.all+worker.worked
		}
		s.longest += most
	}
}

func TestSimulatedWorkersFindOnlyTrueAnswers(t *testing.T) {
	g := boardtest.Game("connect-5x4-4")
	tr, judge := newTrial(t, g.Start(), false, 50), solverOracle{newSolver()}
	must(0, tr.run(t.Context(), newSolver()))
	s := newReplay(tr.open().tree, newSolver()).simulate(t.Context(), 100)
	if known := s.bounds(g.Start()); !known.Solved(true) {
		t.Fatalf("got %v", known)
	}
	for q, n := range s.nodes {
		if want, _ := judge.ask(t.Context(), q, 1<<40); n.answer == -want {
			t.Fatalf("%+v: got %d", q.fact(), n.answer)
		}
	}
}

// INAROW_PROOF names the folder of a finished prove run.
func BenchmarkSimulatedWorkers(b *testing.B) {
	if os.Getenv("INAROW_PROOF") == "" {
		b.Skip("INAROW_PROOF names no folder")
	}
	f := must(Open(os.Getenv("INAROW_PROOF"), func(string) {}))
	for _, workers := range []int{16, 100, 1000} {
		s := newReplay(f.tree, &solver.Solver{Table: tt.NewHeapBounds(128 << 20)}).simulate(b.Context(), workers)
		b.Logf("%d workers: %d rounds, %.1f times as fast as one, %.1f times its nodes", workers, s.rounds, float64(f.Nodes())/float64(s.longest), float64(s.all)/float64(f.Nodes()))
	}
}
