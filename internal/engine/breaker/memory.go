package breaker

import (
	"math/bits"

	"inarow/internal/engine/bucket"
)

// A key is two independent hashes of a field's lines, whatever their order. Fields that differ
// by a symmetry or a shift share one.
type key struct {
	index, tag uint64
	image      *image // nil for the identity
	shift      int
}

func (p *Prover) keyOf(f *field, breakerMoves bool) key {
	var lives [7]cells
	least := f.live >> first(f.live)
	for i := range p.images {
		lives[i] = p.images[i].to.of(f.live)
		least = min(least, lives[i]>>first(lives[i]))
	}
	best := key{tag: 1<<64 - 1}
	if f.live>>first(f.live) == least {
		best = hash(f.lines, nil, first(f.live))
	}
	for i, live := range lives[:len(p.images)] {
		if live>>first(live) == least {
			if k := hash(f.lines, &p.images[i], first(live)); k.tag < best.tag {
				best = k
			}
		}
	}
	if breakerMoves {
		best.index, best.tag = ^best.index, ^best.tag
	}
	return best
}

func hash(lines []cells, im *image, shift int) key {
	k := key{image: im, shift: shift}
	for _, line := range lines {
		if im != nil {
			line = im.to.of(line)
		}
		line >>= shift & 63
		high, low := bits.Mul64(line^0x9e3779b97f4a7c15, bits.RotateLeft64(line, 32)^0xd1b54a32d192ed03)
		high, low = bits.Mul64(high^0xff51afd7ed558ccd, low^0xc4ceb9fe1a85ec53)
		k.index, k.tag = k.index+low, k.tag+(high^bits.RotateLeft64(low, 32))
	}
	return k
}

// A memory holds recent verdicts whole. The solver's table has room for more, but not for their zones.
type memory struct {
	recent []entry
	table  bucket.Bounds
}

type entry struct {
	tag uint64
	verdict
}

const (
	recentBits  = 15
	storedNodes = 4 // a proof of fewer is not worth a place in the table
)

func newMemory(table bucket.Bounds) memory { return memory{make([]entry, 1<<recentBits), table} }

func (m *memory) recall(k key, live cells) (v verdict, known bool) {
	if e := &m.recent[k.index>>(64-recentBits)]; e.tag == k.tag {
		if v = (verdict{e.held, e.zone << k.shift}); k.image != nil {
			v.zone = k.image.from.of(v.zone)
		}
		return v, true
	}
	_, upper := m.table.Probe(m.table.Slot(k.index, k.tag))
	return verdict{true, live}, upper == 0
}

func (m *memory) note(k key, v verdict, nodes uint64) {
	if k.image != nil {
		v.zone = k.image.to.of(v.zone)
	}
	m.recent[k.index>>(64-recentBits)] = entry{k.tag, verdict{v.held, v.zone >> k.shift}}
	if v.held && nodes >= storedNodes {
		m.table.Store(m.table.Slot(k.index, k.tag), -bucket.NoBound, 0, nodes)
	}
}
