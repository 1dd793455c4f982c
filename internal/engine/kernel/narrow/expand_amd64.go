//go:build !purego

package narrow

import (
	"golang.org/x/sys/cpu"

	"inarow/internal/engine/kernel"
)

// vectorized takes all four lanes at once.
type vectorized struct {
	constants [constantCount][kernel.Lanes]uint64
	*portable
}

func accelerate(p *portable) kernel.Kernel {
	if p.k != 4 || !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 || !cpu.X86.HasBMI2 || !cpu.X86.HasPOPCNT {
		return p
	}
	v := &vectorized{portable: p}
	for i, c := range p.constants() {
		v.constants[i] = [kernel.Lanes]uint64{c, c, c, c}
	}
	return v
}

// Expand implements kernel.Kernel.
func (v *vectorized) Expand(parent *kernel.Block, lane int, brood *kernel.Brood) (open, best int) {
	return expandAVX2(&v.constants, v.locator, parent, lane, brood)
}

//go:noescape
func expandAVX2(constants *[constantCount][kernel.Lanes]uint64, locator *kernel.Locator,
	parent *kernel.Block, lane int, brood *kernel.Brood) (open, best int)
