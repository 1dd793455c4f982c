package main

import "fmt"

// A target is a set of vector instructions.
type target struct {
	name string
	// masks says AVX-512: eight lanes, 32 registers, ternary logic, and registers for conditions.
	masks bool
	// bits says that there is a population count, and a shift across two words.
	bits bool
}

var targets = []target{{name: "AVX2"}, {name: "AVX512", masks: true}, {name: "AVX512Bits", masks: true, bits: true}}

// vectorBytes is the room for a vector of any target, among the constants and on the stack.
const vectorBytes = 64

// registers returns the names of the vector registers.
func (t target) registers() (names []string) {
	letter, count := 'Y', 16
	if t.masks {
		letter, count = 'Z', 32
	}
	for i := range count {
		names = append(names, fmt.Sprintf("%c%d", letter, i))
	}
	return names
}

var (
	avx2Names = map[kind]string{
		field: "VMOVDQU", parentField: "VPBROADCASTQ", nibbleCounts: "VBROADCASTI128",
		and: "VPAND", or: "VPOR", xor: "VPXOR", notAnd: "VPANDN", add: "VPADDQ", subtract: "VPSUBQ", multiply: "VPMULDQ",
		shiftLeft: "VPSLL", shiftRight: "VPSRL", equal: "VPCMPEQQ", greater: "VPCMPGTQ", choose: "VBLENDVPD",
		lookUpBytes: "VPSHUFB", sumBytes: "VPSADBW",
	}
	// avx512Names has only those that differ.
	avx512Names = map[kind]string{
		field: "VMOVDQU64", nibbleCounts: "VBROADCASTI32X4",
		and: "VPANDQ", or: "VPORQ", xor: "VPXORQ", notAnd: "VPANDNQ", ternary: "VPTERNLOGQ",
		funnelLeft: "VPSHLD", funnelRight: "VPSHRD", disjoint: "VPTESTNMQ", choose: "VPBLENDMQ", count: "VPOPCNTQ",
	}
	maskNames = map[kind]string{and: "KANDW", or: "KORW", notAnd: "KANDNW"}
)

func (t target) move() string { return t.instruction(&op{kind: field}) }

// inMask reports whether o's result goes to a register for conditions.
func (t target) inMask(o *op) bool { return t.masks && o.isCondition() }

func (t target) instruction(o *op) string {
	name := avx2Names[o.kind]
	switch {
	case t.inMask(o) && o.isLogic():
		return maskNames[o.kind]
	case t.masks && avx512Names[o.kind] != "":
		name = avx512Names[o.kind]
	}
	switch {
	case !o.isShift():
		return name
	case o.text == "":
		return name + "VQ"
	}
	return name + "Q"
}
