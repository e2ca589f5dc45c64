// Package bytewise tests eight bytes of text at once. Words and numbers are
// short and of uneven length, so a loop over their bytes spends most of its time
// on the mispredicted branch that ends it.
//
// A test returns marks. The first mark is exact, and later ones may be wrong.
package bytewise

import "math/bits"

// Ones times a byte is that byte in every place.
const Ones = 0x0101010101010101

const highs = 0x80 * Ones

// Load returns the first eight bytes of s, with the first one lowest.
func Load(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// Below marks the bytes that are less than c, which must be ASCII.
func Below(x uint64, c byte) uint64 { return (x - Ones*uint64(c)) &^ x & highs }

// Equal marks the bytes that are c.
func Equal(x uint64, c byte) uint64 { return Below(x^Ones*uint64(c), 1) }

// Between marks the bytes from low to high, which must be ASCII. All its marks are exact.
func Between(x uint64, low, high byte) uint64 {
	ascii := x &^ highs
	return (ascii + Ones*uint64(0x80-low)) &^ (ascii + Ones*uint64(0x7f-high)) &^ x & highs
}

// Not marks the bytes that exact marks leave out.
func Not(marks uint64) uint64 { return marks ^ highs }

// First returns the place of the first mark, or 8 if there is none.
func First(marks uint64) int { return bits.TrailingZeros64(marks) >> 3 }

// AfterLast returns how many bytes follow the last of some exact marks, or 8 if there is none.
func AfterLast(marks uint64) int { return bits.LeadingZeros64(marks) >> 3 }
