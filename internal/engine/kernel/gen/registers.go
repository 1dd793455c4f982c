package main

import (
	"fmt"
	"slices"
	"strings"
)

const spillSlots = 32 // the frame has room for these

// An allocator assigns registers to straight-line code. When it runs out,
// it gives up the value whose next use is furthest away (Belady's rule).
type allocator struct {
	target
	ops     []*op
	now     int
	names   []string // of the registers that it may use
	held    []*op    // in each of them
	inMasks [7]*op   // in K1 and up
	spilled [spillSlots]*op
	code    []string
}

// allocate returns the assembly for ops.
func allocate(t target, registers []string, ops []*op) []string {
	a := &allocator{target: t, ops: ops, names: registers, held: make([]*op, len(registers))}
	for a.now = range ops {
		switch o := ops[a.now]; {
		case o.isSource(): // loaded when first needed
		case o.kind == store:
			a.write(a.move(), a.load(o.args[0], o.args), o.text)
		case o.overwritesFirst():
			a.computeInPlace(o)
		default:
			a.compute(o)
		}
	}
	return a.code
}

// write adds an instruction. Go's assembler has the arguments backwards, and the result last.
func (a *allocator) write(instruction string, operands ...string) {
	a.code = append(a.code, instruction+" "+strings.Join(slices.DeleteFunc(operands, func(s string) bool { return s == "" }), ", "))
}

func (a *allocator) compute(o *op) {
	args := o.args
	if o.commutes() && a.register(args[0]) == "" {
		args[0], args[1] = args[1], args[0]
	}
	var before, second, mask string
	first := a.load(args[0], args)
	switch {
	case o.kind == choose && a.masks:
		mask = a.register(args[2])
	case o.kind == choose:
		before = a.load(args[2], args)
	case o.text != "":
		before = "$" + o.text
	}
	if args[1] != nil {
		second = a.read(args[1], args)
	}
	a.write(a.instruction(o), before, second, first, mask, a.claim(o, [3]*op{}, a.now+1))
}

func (a *allocator) computeInPlace(o *op) {
	args, truth := o.args, ""
	if o.kind == ternary {
		// Best to overwrite what is no longer needed, and to leave in memory what is there.
		slices.SortStableFunc(args[:], func(x, y *op) int { return a.dearness(x) - a.dearness(y) })
		truth = fmt.Sprintf("$0x%02x", o.truthOver(args))
	}
	second, third := a.load(args[1], args), a.read(args[2], args)
	result := a.register(args[0])
	if a.dearness(args[0]) == 0 {
		a.held[slices.Index(a.held, args[0])] = o
	} else {
		source := a.read(args[0], args)
		result = a.claim(o, args, a.now)
		a.write(a.move(), source, result)
	}
	a.write(a.instruction(o), truth, third, second, result)
}

// dearness is 0 for a register that may be overwritten, 1 for any other, and 2 for memory.
func (a *allocator) dearness(o *op) int {
	switch {
	case slices.Contains(a.held, o) && a.nextUse(o, a.now+1) == len(a.ops):
		return 0
	case a.register(o) != "":
		return 1
	}
	return 2
}

// register returns the register that holds o, or "".
func (a *allocator) register(o *op) string {
	if r := slices.Index(a.held, o); r >= 0 {
		return a.names[r]
	}
	if r := slices.Index(a.inMasks[:], o); r >= 0 {
		return fmt.Sprintf("K%d", r+1)
	}
	if o.kind == field && slices.Contains(a.registers(), o.text) {
		return o.text
	}
	return ""
}

// address returns where the whole of o lies in memory, or "".
func (a *allocator) address(o *op) string {
	if slot := slices.Index(a.spilled[:], o); slot >= 0 {
		return fmt.Sprintf("%d(R13)", vectorBytes*slot)
	}
	if o.kind == constant || o.kind == field {
		return o.text
	}
	return ""
}

// read returns an operand for o, which may be in memory.
func (a *allocator) read(o *op, keep [3]*op) string {
	if address := a.address(o); address != "" && a.register(o) == "" {
		return address
	}
	return a.load(o, keep)
}

// load brings o into a register, without giving up any of keep.
func (a *allocator) load(o *op, keep [3]*op) string {
	if a.register(o) == "" {
		instruction, source := a.move(), a.address(o)
		if source == "" {
			instruction, source = a.instruction(o), o.text
		}
		a.write(instruction, source, a.claim(o, keep, a.now))
	}
	return a.register(o)
}

// claim gives o the register whose value is needed last, counting uses from the op at from.
func (a *allocator) claim(o *op, keep [3]*op, from int) string {
	if a.inMask(o) {
		a.inMasks[a.unneeded(a.inMasks[:], from)] = o
		return a.register(o)
	}
	victim, furthest := 0, -1
	for r, held := range a.held {
		if next := a.nextUse(held, from); next > furthest && (held == nil || !slices.Contains(keep[:], held)) {
			victim, furthest = r, next
		}
	}
	if held := a.held[victim]; furthest < len(a.ops) && !held.isSource() && a.address(held) == "" {
		a.spilled[a.unneeded(a.spilled[:], a.now)] = held
		a.write(a.move(), a.register(held), a.address(held))
	}
	a.held[victim] = o
	return a.register(o)
}

func (a *allocator) unneeded(places []*op, from int) int {
	return slices.IndexFunc(places, func(o *op) bool { return a.nextUse(o, from) == len(a.ops) })
}

func (a *allocator) nextUse(o *op, from int) int {
	for ; o != nil && from < len(a.ops); from++ {
		if slices.Contains(a.ops[from].args[:], o) {
			return from
		}
	}
	return len(a.ops)
}
