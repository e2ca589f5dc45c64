// Package approx compares floats in tests. A NaN is near nothing, so it cannot pass for a result.
package approx

import (
	"math"
	"slices"
)

// Equal reports whether got is within tolerance of want.
func Equal[F ~float32 | ~float64](got, want F, tolerance float64) bool {
	return math.Abs(float64(got)-float64(want)) <= tolerance
}

// EqualSlices is Equal for each element, of which there must be as many.
func EqualSlices[F ~float32 | ~float64](got, want []F, tolerance float64) bool {
	return slices.EqualFunc(got, want, func(a, b F) bool { return Equal(a, b, tolerance) })
}
