package main

import (
	"fmt"
	"go/format"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"

	"inarow/internal/engine/kernel"
)

// stages names the functions of lane.go that expand_amd64.s runs.
var stages = []string{"play", "force", "prove", "key"}

const nibbleCounts = `DATA nibbleCounts<>+0(SB)/8, $0x0302020102010100
DATA nibbleCounts<>+8(SB)/8, $0x0403030203020201
DATA nibbleCounts<>+16(SB)/8, $0x0302020102010100
DATA nibbleCounts<>+24(SB)/8, $0x0403030203020201
GLOBL nibbleCounts<>(SB), RODATA|NOPTR, $32
`

// compileStages returns a header with a macro for each stage, and the Go file that lists
// the constants they read.
func compileStages(src *source, pkg string, setWords int) (macros, constants string) {
	var out strings.Builder
	fmt.Fprintf(&out, "%s#define NO_BOUND %d\n", header, kernel.NoBound)
	if setWords == 2 {
		out.WriteString("#define WIDE\n")
	}
	for _, t := range []reflect.Type{
		reflect.TypeFor[kernel.Block](), reflect.TypeFor[kernel.Plane](), reflect.TypeFor[kernel.Child](),
		reflect.TypeFor[kernel.Brood](), reflect.TypeFor[kernel.Locator](),
	} {
		fmt.Fprintf(&out, "#define %s__size %d\n", t.Name(), t.Size())
		for field := range t.Fields() {
			fmt.Fprintf(&out, "#define %s_%s %d\n", t.Name(), field.Name, field.Offset)
		}
	}
	out.WriteString("\n" + nibbleCounts)

	var pool []string
	for _, stage := range stages {
		ops := traceStage(tracer{src, &graph{setWords: setWords, known: map[op]*op{}}}, stage)
		for _, o := range ops {
			if o.scalar != "" {
				if !slices.Contains(pool, o.scalar) {
					pool = append(pool, o.scalar)
				}
				o.operand = fmt.Sprintf("%d(AX)", vectorBytes*slices.Index(pool, o.scalar))
			}
		}
		fmt.Fprintf(&out, "\n#define STAGE_%s \\\n\t%s\n", strings.ToUpper(stage), strings.Join(allocate(ops), "; \\\n\t"))
	}
	return out.String(), listConstants(pkg, pool)
}

// traceStage returns the ops that a stage needs, ending in the stores to the fields it changes.
func traceStage(t tracer, stage string) []*op {
	before := scope{}
	var fields []string
	node := t.info.TypeOf(t.funcs["play"].Type.Params.List[0].Type).(*types.Pointer).Elem().Underlying().(*types.Struct)
	for field := range node.Fields() {
		words := 1
		if field.Type().String() == "narrow.word" {
			words = t.setWords
		}
		var own, parents value
		for w := range words {
			at := offset(field.Name(), w)
			own.words = append(own.words, t.add(op{operand: fmt.Sprintf("%d(CX)", at)}))
			parents.words = append(parents.words, t.add(op{instruction: broadcast, operand: fmt.Sprintf("%d(BX)", at)}))
		}
		before["n."+field.Name()], before["parent."+field.Name()] = own, parents
		fields = append(fields, "n."+field.Name())
	}

	after := maps.Clone(before)
	t.block(t.funcs[stage].Body.List, after)

	overwritten := map[*op]*op{}
	for _, field := range fields {
		for w, old := range before[field].words {
			if now := after[field].words[w]; now != old {
				overwritten[t.add(op{instruction: store, args: [3]*op{now}, operand: old.operand})] = old
			}
		}
	}
	return schedule(t.ops, overwritten)
}

// schedule drops the ops that no store needs, and moves each store up to just after its
// value is made and the field's old value is last read, which frees registers.
func schedule(ops []*op, overwritten map[*op]*op) []*op {
	needed := map[*op]bool{}
	for _, o := range slices.Backward(ops) {
		if needed[o] || o.instruction == store {
			for _, arg := range o.args {
				needed[arg] = true
			}
		}
	}
	ordered := slices.DeleteFunc(slices.Clone(ops), func(o *op) bool { return !needed[o] })
	for _, o := range ops {
		if o.instruction != store {
			continue
		}
		if slices.ContainsFunc(ops, func(p *op) bool { return p.instruction == store && p.args[0] == overwritten[o] }) {
			panic("gen: a stage may not copy a field that it also overwrites")
		}
		at := 0
		for i, other := range ordered {
			if other == o.args[0] || slices.Contains(other.args[:], overwritten[o]) {
				at = i + 1
			}
		}
		ordered = slices.Insert(ordered, at, o)
	}
	return ordered
}

// offset returns where a word of a node's field lies in a kernel.Block.
func offset(field string, word int) uintptr {
	field = strings.ToUpper(field[:1]) + field[1:]
	block := reflect.TypeFor[kernel.Block]()
	if f, ok := block.FieldByName(field); ok {
		return f.Offset
	}
	plane, _ := block.FieldByName([]string{"Lo", "Hi"}[word])
	f, _ := plane.Type.FieldByName(field)
	return plane.Offset + f.Offset
}

func listConstants(pkg string, pool []string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s//go:build !purego\n\npackage %s\n\nconst constantCount = %d\n\n", header, pkg, len(pool))
	out.WriteString("// constants lists what the AVX2 stages read, in their order.\n")
	out.WriteString("func (g *geometry) constants() [constantCount]uint64 {\nreturn [...]uint64{\n")
	for _, expression := range pool {
		if strings.HasPrefix(expression, "-") {
			expression = "1<<64 " + expression
		}
		fmt.Fprintf(&out, "uint64(%s),\n", expression)
	}
	text, err := format.Source([]byte(out.String() + "}\n}\n"))
	if err != nil {
		panic(err)
	}
	return string(text)
}
