package tune

import (
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// addScaled adds factor times x to y.
func addScaled(y []float32, factor float64, x []float32) {
	kernel.ScaleAdd(y, 1, x, float32(factor))
}

func dot(x, y []float32) float64 {
	return float64(kernel.Dot(x, y))
}

func zeros(buffer []float32, n int) []float32 {
	return append(buffer[:0], make([]float32, n)...)
}

// firstMax returns the index of the first of the highest totals.
func firstMax(totals []float32) int {
	best, highest := 0, totals[0]
	for h, total := range totals {
		if total > highest {
			best, highest = h, total
		}
	}
	return best
}

// softmax turns totals into probabilities.
func softmax(totals []float32) {
	sum := kernel.ExpSum(totals, totals, totals[firstMax(totals)])
	kernel.Scale(totals, totals, 1/sum)
}

// deviation returns the standard deviation of the values.
func deviation[T float32 | float64](values []T) float64 {
	return math.Sqrt(covariance(values, values))
}

// covariance takes the means off first: the shorter formula rounds the variance of equal values to below 0.
func covariance[T float32 | float64](a, b []T) float64 {
	meanA, meanB := mean(a), mean(b)
	products := 0.0
	for h := range a {
		products += (float64(a[h]) - meanA) * (float64(b[h]) - meanB)
	}
	return products / float64(len(a))
}

func mean[T float32 | float64](values []T) float64 {
	sum := 0.0
	for _, value := range values {
		sum += float64(value)
	}
	return sum / float64(len(values))
}

func median(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
