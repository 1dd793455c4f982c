package main

import (
	"fmt"
	"go/token"
	"slices"
	"strconv"
)

// An op is one AVX2 instruction, or a vector that is already in memory.
type op struct {
	instruction string
	args        [3]*op // in Intel's order: only the second may be in memory
	operand     string // an immediate or an address
	scalar      string // for a constant: the Go expression that fills its four lanes
}

// A value is a Go value across four lanes: one vector, or two for a two-word set.
// A condition is all ones where it holds, or, if negated, where it does not.
type value struct {
	words   []*op
	negated bool
}

func single(o *op) value { return value{words: []*op{o}} }

// A graph lowers Go's operators to ops, and makes each distinct op once.
type graph struct {
	setWords int
	ops      []*op
	known    map[op]*op
}

func (g *graph) add(o op) *op {
	if g.known[o] == nil {
		g.known[o] = &o
		g.ops = append(g.ops, &o)
	}
	return g.known[o]
}

func (g *graph) emit(instruction string, a, b *op) *op {
	zero := g.constant("0")
	switch {
	case b == zero && slices.Contains([]string{"VPOR", "VPXOR", "VPADDQ", "VPSUBQ"}, instruction):
		return a
	case a == zero && (instruction == "VPOR" || instruction == "VPANDN"):
		return b
	case b == zero && (instruction == "VPAND" || instruction == "VPANDN"):
		return zero
	}
	return g.add(op{instruction: instruction, args: [3]*op{a, b}})
}

func (g *graph) constant(expression string) *op { return g.add(op{scalar: expression}) }
func (g *graph) and(a, b *op) *op               { return g.emit("VPAND", a, b) }
func (g *graph) or(a, b *op) *op                { return g.emit("VPOR", a, b) }
func (g *graph) andNot(a, b *op) *op            { return g.emit("VPANDN", b, a) }

func (g *graph) number(text string, isWord bool) value {
	if isWord && g.setWords == 2 {
		return value{words: []*op{g.constant(text), g.constant("0")}}
	}
	return single(g.constant(text))
}

// shared returns a field of the geometry.
func (g *graph) shared(field string, isWord bool) value {
	if isWord && g.setWords == 2 {
		return value{words: []*op{g.constant(field + ".Lo"), g.constant(field + ".Hi")}}
	}
	return single(g.constant(field))
}

// fold does arithmetic on a shift's step ahead of time.
func (g *graph) fold(x *op, operator token.Token, y *op) *op {
	a, errA := strconv.Atoi(x.scalar)
	b, errB := strconv.Atoi(y.scalar)
	switch {
	case operator == token.AND && b == 63: // no step is that long
		return x
	case errA == nil && errB == nil && operator == token.MUL:
		return g.constant(strconv.Itoa(a * b))
	case errA == nil && errB == nil && operator == token.SUB:
		return g.constant(strconv.Itoa(a - b))
	}
	return g.constant(fmt.Sprintf("(%s %v %s)", x.scalar, operator, y.scalar))
}

var wordwise = map[token.Token]string{
	token.AND: "VPAND", token.OR: "VPOR", token.XOR: "VPXOR", token.AND_NOT: "VPANDN",
	token.ADD: "VPADDQ", token.SUB: "VPSUBQ", token.MUL: "VPMULDQ",
}

func (g *graph) binary(operator token.Token, x, y value) value {
	a, b := x.words[0], y.words[0]
	switch operator {
	case token.SHL, token.SHR:
		return g.shift(operator, x, b)
	case token.EQL, token.NEQ:
		if len(x.words) == 2 {
			a, b = g.or(g.emit("VPXOR", a, b), g.emit("VPXOR", x.words[1], y.words[1])), g.constant("0")
		}
		return value{[]*op{g.emit("VPCMPEQQ", a, b)}, operator == token.NEQ}
	case token.GTR, token.LEQ:
		return value{[]*op{g.emit("VPCMPGTQ", a, b)}, operator == token.LEQ}
	case token.LSS, token.GEQ:
		return value{[]*op{g.emit("VPCMPGTQ", b, a)}, operator == token.GEQ}
	case token.LAND:
		return g.both(x, y)
	case token.LOR:
		return not(g.both(not(x), not(y)))
	case token.AND_NOT:
		x, y = y, x
	}
	if len(x.words) == 1 && a.scalar != "" && b.scalar != "" {
		return single(g.fold(a, operator, b))
	}
	var result value
	for i := range x.words {
		result.words = append(result.words, g.emit(wordwise[operator], x.words[i], y.words[i]))
	}
	if low := result.words[0]; len(x.words) == 2 && (operator == token.ADD || operator == token.SUB) {
		carry := g.or(g.and(a, b), g.andNot(g.or(a, b), low))
		if operator == token.SUB {
			carry = g.or(g.andNot(b, a), g.andNot(low, g.emit("VPXOR", a, b)))
		}
		result.words[1] = g.emit(wordwise[operator], result.words[1], g.shiftWord(token.SHR, carry, g.constant("63")))
	}
	return result
}

func not(condition value) value { return value{condition.words, !condition.negated} }

func (g *graph) both(x, y value) value {
	a, b := x.words[0], y.words[0]
	switch {
	case x.negated && y.negated:
		return not(single(g.or(a, b)))
	case x.negated:
		return single(g.andNot(b, a))
	case y.negated:
		return single(g.andNot(a, b))
	}
	return single(g.and(a, b))
}

// shift is logical: lane code shifts no negative number.
func (g *graph) shift(direction token.Token, x value, by *op) value {
	low := g.shiftWord(direction, x.words[0], by)
	if len(x.words) == 1 {
		return single(low)
	}
	high, rest := g.shiftWord(direction, x.words[1], by), g.fold(g.constant("64"), token.SUB, by)
	if direction == token.SHL {
		return value{words: []*op{low, g.or(high, g.shiftWord(token.SHR, x.words[0], rest))}}
	}
	return value{words: []*op{g.or(low, g.shiftWord(token.SHL, x.words[1], rest)), high}}
}

func (g *graph) shiftWord(direction token.Token, x, by *op) *op {
	instruction := map[token.Token]string{token.SHL: "VPSLL", token.SHR: "VPSRL"}[direction]
	if _, err := strconv.Atoi(by.scalar); err == nil {
		return g.add(op{instruction: instruction + "Q", args: [3]*op{x}, operand: "$" + by.scalar})
	}
	return g.emit(instruction+"VQ", x, by)
}

func (g *graph) choose(condition, then, otherwise value) value {
	if slices.Equal(then.words, otherwise.words) {
		return then
	}
	if condition.negated {
		then, otherwise = otherwise, then
	}
	var result value
	for i, yes := range then.words {
		mask, no := condition.words[0], otherwise.words[i]
		switch zero := g.constant("0"); {
		case yes == zero:
			result.words = append(result.words, g.andNot(no, mask))
		case no == zero:
			result.words = append(result.words, g.and(mask, yes))
		default:
			result.words = append(result.words, g.add(op{instruction: "VBLENDVPD", args: [3]*op{no, yes, mask}}))
		}
	}
	return result
}

// bit relies on AVX2 giving zero for a shift past the word.
func (g *graph) bit(square value) value {
	var result value
	for i := range g.setWords {
		offset := g.emit("VPSUBQ", square.words[0], g.constant(strconv.Itoa(64*i)))
		result.words = append(result.words, g.emit("VPSLLVQ", g.constant("1"), offset))
	}
	return result
}

// count looks up each nibble's bit count, and sums the bytes of each lane.
func (g *graph) count(set value) value {
	table, nibbles := g.add(op{operand: "nibbleCounts<>(SB)"}), g.constant("0x0f0f0f0f0f0f0f0f")
	sum := g.constant("0")
	for _, w := range set.words {
		for _, half := range []*op{w, g.shiftWord(token.SHR, w, g.constant("4"))} {
			sum = g.emit("VPADDQ", g.emit("VPSHUFB", table, g.and(half, nibbles)), sum)
		}
	}
	return single(g.emit("VPSADBW", sum, g.constant("0")))
}
