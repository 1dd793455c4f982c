package main

import (
	"fmt"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"

	"inarow/internal/engine/kernel"
)

// stages names the functions of lane.go that expand_amd64.h runs.
var stages = []string{"play", "force", "report", "prove", "key"}

// With 32 registers, these fields stay in one from stage to stage.
var residents = []string{"mover", "filled", "mine", "theirs", "moves", "left", "goal", "result", "state", "value"}

// A variant is one compiled form of the kernel.
type variant struct {
	target
	setWords int
	four     bool // whether it is for four in a row alone
}

func (v variant) lengths() string { return map[bool]string{true: "Four", false: "Any"}[v.four] }

// homes returns the registers that each resident field has, and those that are left.
func (v variant) homes() (homes map[string][]string, free []string) {
	homes, free = map[string][]string{}, v.registers()
	for _, name := range residents {
		if words := v.words(name); v.masks {
			homes[name], free = free[len(free)-words:], free[:len(free)-words]
		}
	}
	return homes, free
}

func exported(field string) string { return strings.ToUpper(field[:1]) + field[1:] }

func (v variant) words(field string) int {
	if _, isSet := reflect.TypeFor[kernel.Plane]().FieldByName(exported(field)); isSet {
		return v.setWords
	}
	return 1
}

// offset returns where a word of a node's field lies in a kernel.Block.
func offset(field string, word int) uintptr {
	block := reflect.TypeFor[kernel.Block]()
	if f, ok := block.FieldByName(exported(field)); ok {
		return f.Offset
	}
	plane, _ := block.FieldByName([]string{"Lo", "Hi"}[word])
	f, _ := plane.Type.FieldByName(exported(field))
	return plane.Offset + f.Offset
}

// place returns the operand for a word of a node's field.
func (v variant) place(field string, word int) string {
	if homes, _ := v.homes(); homes[field] != nil {
		return homes[field][word]
	}
	return fmt.Sprintf("%d(CX)", offset(field, word))
}

// compile returns the assembly for a stage. It adds to pool the constants that it reads.
func (v variant) compile(src *source, stage string, pool *[]string) []string {
	ops := v.trace(src, stage)
	for _, o := range ops {
		if o.kind == constant {
			if !slices.Contains(*pool, o.text) {
				*pool = append(*pool, o.text)
			}
			o.text = fmt.Sprintf("%d(AX)", vectorBytes*slices.Index(*pool, o.text))
		}
	}
	_, free := v.homes()
	return allocate(v.target, free, ops)
}

// save returns the assembly that writes the resident fields to their block, but for those that only the stages read.
func (v variant) save() (code []string) {
	homes, _ := v.homes()
	for _, name := range residents[:slices.Index(residents, "state")] {
		for w, home := range homes[name] {
			code = append(code, fmt.Sprintf("%s %s, %d(CX)", v.move(), home, offset(name, w)))
		}
	}
	return code
}

// trace returns the ops that a stage needs, ending in the stores to the fields it changes.
func (v variant) trace(src *source, stage string) []*op {
	t := tracer{src, &graph{target: v.target, setWords: v.setWords, known: map[op]*op{}}, v.four}
	before := scope{}
	var fields []string
	node := t.info.TypeOf(t.funcs["play"].Type.Params.List[0].Type).(*types.Pointer).Elem().Underlying().(*types.Struct)
	for f := range node.Fields() {
		var own, parents value
		for w := range v.words(f.Name()) {
			own.words = append(own.words, t.add(op{kind: field, text: v.place(f.Name(), w)}))
			parents.words = append(parents.words, t.add(op{kind: parentField, text: fmt.Sprintf("%d(BX)", offset(f.Name(), w))}))
		}
		before["n."+f.Name()], before["parent."+f.Name()] = own, parents
		fields = append(fields, "n."+f.Name())
	}

	after := maps.Clone(before)
	t.block(t.funcs[stage].Body.List, after)

	overwritten := map[*op]*op{}
	for _, name := range fields {
		for w, old := range before[name].words {
			if now := after[name].words[w]; now != old {
				overwritten[t.add(op{kind: store, args: [3]*op{now}, text: old.text})] = old
			}
		}
	}
	if v.masks {
		fuseLogic(needed(t.ops))
	}
	return schedule(needed(t.ops), overwritten)
}

// needed drops the ops that no store needs.
func needed(ops []*op) []*op {
	isNeeded := map[*op]bool{}
	for _, o := range slices.Backward(ops) {
		if isNeeded[o] = isNeeded[o] || o.kind == store; isNeeded[o] {
			for _, arg := range o.args {
				isNeeded[arg] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(ops), func(o *op) bool { return !isNeeded[o] })
}

// schedule moves each store up to just after its value is made and the field's old value is
// last read, which frees registers.
func schedule(ops []*op, overwritten map[*op]*op) []*op {
	ordered := slices.DeleteFunc(slices.Clone(ops), func(o *op) bool { return o.kind == store })
	for _, o := range ops {
		if o.kind != store {
			continue
		}
		if slices.ContainsFunc(ops, func(p *op) bool { return p.kind == store && p.args[0] == overwritten[o] }) {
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
