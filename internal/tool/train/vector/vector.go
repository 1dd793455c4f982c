// Package vector is the arithmetic of training a network. Its AVX2 code and its portable code
// round alike, so a seed gives the same network with either.
package vector

import "inarow/internal/engine/network"

// A Vector is a network.Row in floating point.
type Vector [network.Hidden]float32

// In this file, float32(a*b) keeps the compiler from fusing the product with a sum.

func activatePortable(units *Vector, rows []Vector, on []uint16) {
	var sum Vector
	for _, input := range on {
		for i, weight := range &rows[input] {
			sum[i] += weight
		}
	}
	for i := range sum {
		units[i] = min(max(sum[i], 0), 1)
	}
}

func correctPortable(rows []Vector, on []uint16, units, change *Vector, keep float32) {
	var passed Vector
	for i, unit := range units {
		if unit > 0 && unit < 1 {
			passed[i] = change[i]
		}
	}
	for _, input := range on {
		row := &rows[input]
		for i := range row {
			row[i] = float32(row[i]*keep) + passed[i]
		}
	}
}

func dotPortable(a, b *Vector) float32 {
	var lanes [8]float32
	for i := range a {
		lanes[i%len(lanes)] += float32(a[i] * b[i])
	}
	for width := len(lanes) / 2; width > 0; width /= 2 {
		for i := range width {
			lanes[i] += lanes[i+width]
		}
	}
	return lanes[0]
}

func addPortable(to, v *Vector, times float32) {
	for i := range to {
		to[i] += float32(v[i] * times)
	}
}

// Activate sets units to the sum of the rows that are on, each clipped to between 0 and 1.
func Activate(units *Vector, rows []Vector, on []uint16) {
	if hasAVX2 {
		activateAVX2(units, rows, on)
	} else {
		activatePortable(units, rows, on)
	}
}

// Correct multiplies the rows that are on by keep, and adds change to them where units are not clipped.
func Correct(rows []Vector, on []uint16, units, change *Vector, keep float32) {
	if hasAVX2 {
		correctAVX2(rows, on, units, change, keep)
	} else {
		correctPortable(rows, on, units, change, keep)
	}
}

// Dot returns the sum of the products of v and w.
func (v *Vector) Dot(w *Vector) float32 {
	if hasAVX2 {
		return dotAVX2(v, w)
	}
	return dotPortable(v, w)
}

// Add adds a multiple of w to v.
func (v *Vector) Add(w *Vector, times float32) {
	if hasAVX2 {
		addAVX2(v, w, times)
	} else {
		addPortable(v, w, times)
	}
}
