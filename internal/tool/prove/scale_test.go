package prove

import (
	"context"
	"maps"
	"os"
	"slices"
	"testing"

	"inarow/board"
	"inarow/internal/boardtest"
	"inarow/search/solver"
)

// A replay answers from the record of a finished proof, at the recorded costs. A question that the
// record left open takes all the nodes that it is given.
type replay struct {
	record *tree
	own    map[question]uint64 // the nodes spent on each, apart from its children
	made   map[question]answer // for the children of a leaf that a plan has split
}

func (r *replay) answerTo(q question) answer {
	if a, made := r.made[q]; made {
		return a
	}
	return r.record.answerTo(q)
}

func (r *replay) ask(_ context.Context, q question, nodes uint64) (answer, uint64) {
	if n := r.record.nodes[q]; n != nil && n.isSplit {
		return open, r.own[q]
	} else if r.answerTo(q) == open {
		return open, nodes
	}
	return r.answerTo(q), r.own[q]
}

func (r *replay) preview(q question, _ uint64) (preview solver.Preview, spent uint64) {
	moves, n := slices.Collect(q.position.Moves().Squares()), r.record.nodes[q]
	if n != nil && n.isSplit {
		place := func(move board.Square) int {
			if child := r.record.nodes[q.after(move)]; child != nil && child.answer != open {
				return slices.Index(n.children, child)
			}
			return len(moves)
		}
		slices.SortStableFunc(moves, func(a, b board.Square) int { return place(a) - place(b) })
		return solver.Preview{Moves: moves, Odds: float64(n.odds) / 4}, 0
	}
	for _, move := range moves {
		if child, a := q.after(move), r.answerTo(q); a != open && r.answerTo(child) == open {
			r.made[child], r.own[child] = -a, r.own[q]/uint64(len(moves))
		}
	}
	return solver.Preview{Moves: moves}, 0
}

// simulate returns the nodes of the longest task of each round, added up, and those of all tasks.
func simulate(ctx context.Context, r *replay, workers int) (rounds int, longest, all uint64) {
	t := newTree(r.record.root, r.record.exact, r.record.leafNodes)
	planner := &explorer{tree: t, oracle: r}
	for ; ; rounds++ {
		nodes := taskNodes(all, t.leafNodes, workers)
		tasks := must(planner.divide(workers, nodes))
		if len(tasks) == 0 {
			return rounds, longest, all
		}
		most, known := uint64(0), slices.Clone(planner.found)
		for _, task := range tasks {
			worker := &explorer{tree: newTree(t.root, t.exact, t.leafNodes), oracle: r}
			for _, f := range known {
				must(0, worker.learn(f, ""))
			}
			must(0, worker.work(ctx, task, nodes))
			for _, f := range worker.found {
				must(0, planner.record(f))
			}
			most, all = max(most, worker.worked), all+worker.worked
		}
		longest += most
	}
}

// INAROW_PROOF names the folder of a finished prove run.
func BenchmarkSimulatedWorkers(b *testing.B) {
	if os.Getenv("INAROW_PROOF") == "" {
		b.Skip("INAROW_PROOF names no folder")
	}
	f := must(Open(os.Getenv("INAROW_PROOF"), func(string) {}))
	own := map[question]uint64{}
	for q, n := range f.nodes {
		if own[q] += n.nodes; len(n.parents) > 0 {
			own[n.parents[0].question] -= n.nodes
		}
	}
	for _, workers := range []int{16, 100, 1000} {
		rounds, longest, all := simulate(b.Context(), &replay{f.tree, maps.Clone(own), map[question]answer{}}, workers)
		b.Logf("%d workers: %d rounds, %.1f times as fast as one, %.1f times its nodes", workers, rounds, float64(f.Nodes())/float64(longest), float64(all)/float64(f.Nodes()))
	}
}

// The time is that of opening the folder and planning 1,000 tasks.
func BenchmarkPlanAMillionNodes(b *testing.B) {
	g, random, dir := boardtest.Game("connect-9x7-4"), boardtest.Rand(), b.TempDir()
	s := Settings{LeafNodes: 1_000_000}
	s.SetRoot(g.Start(), nil)
	f := must(Keep(dir, s, nil, nil))
	made := f.begin(new(solver.Solver))
	top, _, _ := made.next()
	for queue := []*node{top.node}; len(f.nodes) < 1_000_000; queue = queue[1:] {
		if n := queue[0]; n.answer == open && (!n.isSplit || n == top.node) {
			must(0, made.split(n, s.LeafNodes))
			for _, child := range n.children {
				if leaf := child.fact(); child.answer != open || len(child.parents) > 1 {
					continue
				} else if leaf.Answer, leaf.Nodes = reached, random.Uint64N(s.LeafNodes); child != n.children[0] && random.IntN(2) == 0 {
					must(0, made.record(leaf))
				} else {
					queue = append(queue, child)
				}
			}
		}
		if len(made.found) > 1000 {
			must(0, made.addToTree())
		}
	}
	must(0, made.addToTree())
	f.Close()
	s, f, made = f.settings, nil, nil
	for b.Loop() {
		f := must(Keep(dir, s, nil, nil))
		b.ReportMetric(float64(must(f.Plan(1000, 0))), "tasks")
		f.Close()
	}
}
