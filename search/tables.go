package search

import (
	"fmt"

	"inarow/tt"
)

// Close gives the tables back to the system.
func (e *Engine) Close() {
	e.wake()
	e.closeTable()
	e.closeProofs()
}

func (e *Engine) closeTable() {
	if e.table != nil {
		e.table.Close()
	}
	e.table, e.tableBytes = nil, 0
}

func (e *Engine) closeProofs() {
	if e.solver.Table != nil && !e.borrowsProof {
		e.solver.Table.Close()
		e.solver.Table, e.proofBytes = nil, 0
	}
}

// allocate divides HashMiB between the tables. An engine that only solves gives it all to proofs.
// When their share shrinks, as at the first Search, the costliest proofs stay.
func (e *Engine) allocate(forSearch bool) (err error) {
	e.wake()
	if e.options.HashMiB < 1 || e.options.HashMiB > MaxHashMiB {
		return fmt.Errorf("a hash of %d MiB: it runs from 1 to %d", e.options.HashMiB, MaxHashMiB)
	}
	total, tableBytes := int64(e.options.HashMiB)<<20, int64(0)
	if forSearch || e.table != nil {
		if tableBytes = total / 4; e.options.NoSolver {
			tableBytes = total - total/4
		}
	}
	switch proofBytes := total - tableBytes; {
	case e.borrowsProof || proofBytes == e.proofBytes:
	case proofBytes < e.proofBytes:
		e.solver.Table.Shrink(proofBytes)
		e.proofBytes = proofBytes
	default:
		e.closeProofs()
		if e.solver.Table, err = tt.NewBounds(proofBytes); err != nil {
			return err
		}
		e.proofBytes = proofBytes
	}
	if e.tableBytes != tableBytes {
		e.closeTable()
		if e.table, err = tt.NewTable(tableBytes); err != nil {
			return err
		}
		e.tableBytes = tableBytes
	}
	return nil
}
