package board

import (
	"iter"
	"math/bits"
)

// A Bitboard is a set of squares. Each column takes one bit per row, bottom up,
// and one more that stays clear, so that no line wraps into the next column.
// On the standard board:
//
//	.  .  .  .  .  .  .
//	5 12 19 26 33 40 47
//	4 11 18 25 32 39 46
//	3 10 17 24 31 38 45
//	2  9 16 23 30 37 44
//	1  8 15 22 29 36 43
//	0  7 14 21 28 35 42
//
// Lo holds bits 0 to 63 and Hi the rest.
type Bitboard struct{ Lo, Hi uint64 }

// A Square is a cell's bit number in a Bitboard. A move is the square that it fills.
type Square uint8

// NoSquare stands where there is no move.
const NoSquare Square = 255

// Bit returns the set that holds only s; it is empty for NoSquare.
func (s Square) Bit() Bitboard { return Bitboard{1 << s, 1 << (s - 64)} }

// And returns the squares in both sets.
func (b Bitboard) And(c Bitboard) Bitboard { return Bitboard{b.Lo & c.Lo, b.Hi & c.Hi} }

// Or returns the squares in either set.
func (b Bitboard) Or(c Bitboard) Bitboard { return Bitboard{b.Lo | c.Lo, b.Hi | c.Hi} }

// Xor returns the squares in exactly one of the sets.
func (b Bitboard) Xor(c Bitboard) Bitboard { return Bitboard{b.Lo ^ c.Lo, b.Hi ^ c.Hi} }

// AndNot returns the squares of b that are not in c.
func (b Bitboard) AndNot(c Bitboard) Bitboard { return Bitboard{b.Lo &^ c.Lo, b.Hi &^ c.Hi} }

// Shl moves every square up by n bits, for n from 1 to 63.
func (b Bitboard) Shl(n uint) Bitboard {
	return Bitboard{b.Lo << (n & 63), b.Hi<<(n&63) | b.Lo>>(-n&63)}
}

// Shr moves every square down by n bits, for n from 1 to 63.
func (b Bitboard) Shr(n uint) Bitboard {
	return Bitboard{b.Lo>>(n&63) | b.Hi<<(-n&63), b.Hi >> (n & 63)}
}

// Add returns the sum of the sets as 128-bit numbers. A carry climbs a column.
func (b Bitboard) Add(c Bitboard) Bitboard {
	lo, carry := bits.Add64(b.Lo, c.Lo, 0)
	return Bitboard{lo, b.Hi + c.Hi + carry}
}

// Sub returns the difference of the sets as 128-bit numbers.
func (b Bitboard) Sub(c Bitboard) Bitboard {
	lo, borrow := bits.Sub64(b.Lo, c.Lo, 0)
	return Bitboard{lo, b.Hi - c.Hi - borrow}
}

// Less orders sets as 128-bit numbers.
func (b Bitboard) Less(c Bitboard) bool { return b.Hi < c.Hi || b.Hi == c.Hi && b.Lo < c.Lo }

// IsEmpty reports whether the set has no square.
func (b Bitboard) IsEmpty() bool { return b.Lo|b.Hi == 0 }

// Has reports whether s is in the set.
func (b Bitboard) Has(s Square) bool { return !b.And(s.Bit()).IsEmpty() }

// Count returns the number of squares.
func (b Bitboard) Count() int { return bits.OnesCount64(b.Lo) + bits.OnesCount64(b.Hi) }

// First returns the lowest square, or NoSquare.
func (b Bitboard) First() Square {
	switch {
	case b.Lo != 0:
		return Square(bits.TrailingZeros64(b.Lo))
	case b.Hi != 0:
		return Square(64 + bits.TrailingZeros64(b.Hi))
	}
	return NoSquare
}

// Squares yields the squares in rising order.
func (b Bitboard) Squares() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for rest := b; !rest.IsEmpty(); rest = rest.And(rest.Sub(Bitboard{Lo: 1})) {
			if !yield(rest.First()) {
				return
			}
		}
	}
}
