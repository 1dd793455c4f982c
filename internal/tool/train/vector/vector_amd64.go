//go:build !purego

package vector

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2

//go:noescape
func activateAVX2(units *Vector, rows []Vector, on []uint16)

//go:noescape
func correctAVX2(rows []Vector, on []uint16, units, change *Vector, keep float32)

//go:noescape
func dotAVX2(a, b *Vector) float32

//go:noescape
func addAVX2(to, v *Vector, times float32)
