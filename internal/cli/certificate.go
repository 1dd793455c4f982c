package cli

import (
	"bufio"
	"context"
	"fmt"
	"os"

	"inarow/board/notation"
	"inarow/internal/tool/prove"
	"inarow/internal/tool/prove/certificate"
	"inarow/search/solver"
)

type proveExportCmd struct {
	folderArg
	ToEnd bool `help:"Go on to the end of play, so that the certificate has no leaves. For small games."`
	SoFar bool `help:"Claim all that is proved of the position and of each move, though the proof is not whole."`
	workshopFlags
}

func (e *proveExportCmd) Run(c *console) error {
	var inputs []string
	for _, file := range prove.Outputs(e.Dir) {
		inputs = append(inputs, file.Path)
	}
	if err := c.claim(inputs); err != nil {
		return err
	}
	f, err := prove.Open(e.Dir, c.note)
	if err != nil {
		return err
	}
	return e.solve(func(ctx context.Context, s *solver.Solver) error {
		if s.Guide = f.Guide; !e.ToEnd {
			s = nil
		}
		if e.SoFar {
			return f.ExportSoFar(ctx, c.out, s)
		}
		return f.Export(ctx, c.out, s)
	})
}

type proveCheckCmd struct {
	File   string  `arg:"" help:"The certificate; - for stdin."`
	Sample *uint32 `placeholder:"N" help:"Take only so many leaves, drawn at random; 0 checks the tree alone."`
	Shard  shard   `default:"1/1" placeholder:"I/N" help:"Take only this share of the leaves."`
	Leaves bool    `help:"Write the leaves on stdout, for another solver, and do not solve them."`
	Guide  string  `placeholder:"FILE" help:"Order the solver's moves by this guide, from train guide."`
	seedFlag
	workshopFlags
}

func (k *proveCheckCmd) Run(c *console) error {
	if err := c.claim([]string{k.File, k.Guide}); err != nil {
		return err
	}
	in := c.in
	if k.File != "-" {
		file, err := os.Open(k.File)
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	}
	proof, err := certificate.Read(in)
	if err == nil {
		err = k.check(c, proof)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", k.File, err)
	}
	return nil
}

func (k *proveCheckCmd) check(c *console, proof *certificate.Certificate) error {
	all, err := proof.Check()
	if err != nil {
		return err
	}
	// Neighbours share their proofs, so a shard is a run of them.
	leaves := all[len(all)*(k.Shard.index-1)/k.Shard.count : len(all)*k.Shard.index/k.Shard.count]
	if k.Sample != nil {
		leaves = prove.Sample(leaves, int(*k.Sample), k.Seed)
	}
	g := proof.Start.Game()
	if k.Leaves {
		out := bufio.NewWriter(c.out)
		for _, leaf := range leaves {
			if proof.Start != g.Start() {
				leaf.Moves = notation.FEN(leaf.Position)
			}
			fmt.Fprintln(out, leaf.Moves, leaf.Bound())
		}
		return out.Flush()
	}
	var nodes uint64
	if err := k.solve(func(ctx context.Context, s *solver.Solver) (err error) {
		meter := c.startMeter("leaves", nil)
		defer meter.stop()
		if s.Guide, err = openGuide(k.Guide, g); err == nil {
			nodes, err = prove.SolveLeaves(ctx, s, leaves, meter.showCount)
		}
		return err
	}); err != nil {
		return err
	}
	if fmt.Fprintln(c.out, "game:", g); proof.Start != g.Start() {
		fmt.Fprintln(c.out, "board:", notation.FEN(proof.Start))
	}
	for _, claim := range proof.Claims {
		fmt.Fprintln(c.out, "claim:", claim.Moves, claim.Bound())
	}
	verdict := "proved"
	if len(leaves) < len(all) {
		verdict = "true if the other leaves are"
	}
	fmt.Fprintf(c.out, "steps: %d\nleaves solved: %d of %d\nnodes: %d\nverdict: %s\n", len(proof.Steps), len(leaves), len(all), nodes, verdict)
	return nil
}
