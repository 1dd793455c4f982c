package main

import (
	"fmt"
	"slices"
)

const (
	store     = "store"
	broadcast = "VPBROADCASTQ"

	registerCount = 16
	vectorBytes   = 32
	spillSlots    = 32 // the frame of expandAVX2 has room for these
)

var commutative = []string{"VPAND", "VPOR", "VPXOR", "VPADDQ", "VPCMPEQQ", "VPMULDQ"}

// An allocator assigns registers to straight-line code. When it runs out,
// it gives up the value whose next use is furthest away (Belady's rule).
type allocator struct {
	ops       []*op
	now       int
	registers [registerCount]*op
	spilled   [spillSlots]*op
	code      []string
}

// allocate returns the assembly for ops.
func allocate(ops []*op) []string {
	a := &allocator{ops: ops}
	for a.now = range ops {
		switch o := ops[a.now]; o.instruction {
		case "", broadcast: // loaded when first needed
		case store:
			source := a.load(o.args[0], o.args)
			a.code = append(a.code, fmt.Sprintf("VMOVDQU %s, %s", source, o.operand))
		default:
			a.compute(o)
		}
	}
	return a.code
}

func (a *allocator) compute(o *op) {
	args := o.args
	if slices.Contains(commutative, o.instruction) && a.register(args[0]) == "" {
		args[0], args[1] = args[1], args[0]
	}
	first, second := a.load(args[0], args), o.operand
	if args[2] != nil {
		second = a.load(args[2], args) + ", "
	}
	if args[1] != nil {
		if address := a.address(args[1]); address != "" && a.register(args[1]) == "" {
			second += address
		} else {
			second += a.load(args[1], args)
		}
	}
	target := a.claim(o, [3]*op{}, a.now+1)
	a.code = append(a.code, fmt.Sprintf("%s %s, %s, %s", o.instruction, second, first, target))
}

// register returns the register that holds o, or "".
func (a *allocator) register(o *op) string {
	if r := slices.Index(a.registers[:], o); r >= 0 {
		return fmt.Sprintf("Y%d", r)
	}
	return ""
}

// address returns where the whole of o lies in memory, or "".
func (a *allocator) address(o *op) string {
	if slot := slices.Index(a.spilled[:], o); slot >= 0 {
		return fmt.Sprintf("%d(R13)", vectorBytes*slot)
	}
	if o.instruction == "" {
		return o.operand
	}
	return ""
}

// load brings o into a register, without giving up any of keep.
func (a *allocator) load(o *op, keep [3]*op) string {
	if a.register(o) == "" {
		instruction, source := "VMOVDQU", a.address(o)
		if o.instruction == broadcast {
			instruction, source = broadcast, o.operand
		}
		target := a.claim(o, keep, a.now)
		a.code = append(a.code, fmt.Sprintf("%s %s, %s", instruction, source, target))
	}
	return a.register(o)
}

// claim gives o the register whose value is needed last, counting uses from the op at from.
func (a *allocator) claim(o *op, keep [3]*op, from int) string {
	victim, furthest := 0, -1
	for r, held := range a.registers {
		if next := a.nextUse(held, from); next > furthest && (held == nil || !slices.Contains(keep[:], held)) {
			victim, furthest = r, next
		}
	}
	if held := a.registers[victim]; furthest < len(a.ops) && held.instruction != broadcast && a.address(held) == "" {
		slot := slices.IndexFunc(a.spilled[:], func(s *op) bool { return a.nextUse(s, a.now) == len(a.ops) })
		a.spilled[slot] = held
		a.code = append(a.code, fmt.Sprintf("VMOVDQU %s, %s", a.register(held), a.address(held)))
	}
	a.registers[victim] = o
	return a.register(o)
}

func (a *allocator) nextUse(o *op, from int) int {
	for ; o != nil && from < len(a.ops); from++ {
		if slices.Contains(a.ops[from].args[:], o) {
			return from
		}
	}
	return len(a.ops)
}
