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

// statistic returns each hypothesis' k-th statistic.
func (l *list) statistic(k int) []float32 {
	return l.stats[k*l.size:][:l.size]
}

// column returns the values in column c, or nil if they are all the same.
func (l *list) column(c int) []float32 {
	k, found := slices.BinarySearch(l.columns, int32(c))
	if !found {
		return nil
	}
	return l.values[k*l.size:][:l.size]
}

// fillTotals sets each hypothesis' total under the weights.
func (l *list) fillTotals(totals []float32, weights []float64) {
	clear(totals)
	for k, c := range l.columns {
		if weights[c] != 0 {
			addScaled(totals, weights[c], l.values[k*l.size:][:l.size])
		}
	}
}

// exactTotals returns the totals in float64, and how far the rounding of their features may have moved each.
func (l *list) exactTotals(weights []float64) (totals, slack []float64) {
	const rounding = 0x1p-24
	totals, slack = make([]float64, l.size), make([]float64, l.size)
	for k, c := range l.columns {
		for h, value := range l.values[k*l.size:][:l.size] {
			term := weights[c] * float64(value)
			totals[h] += term
			slack[h] += rounding * math.Abs(term)
		}
	}
	return totals, slack
}

// best returns the hypothesis that combine would rank first. Totals that differ
// by no more than the rounding of their features are ties.
func (l *list) best(weights []float64) int {
	totals, slack := l.exactTotals(weights)
	best := 0
	for h, total := range totals {
		if total-slack[h] > totals[best]+slack[best] {
			best = h
		}
	}
	return best
}

// addStats adds the statistics of hypothesis h to sum, times the sign.
func (l *list) addStats(sum []float64, h int, sign float64) {
	for k := range sum {
		sum[k] += sign * float64(l.statistic(k)[h])
	}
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

// deviation returns the standard deviation of the values.
func deviation[T float32 | float64](values []T) float64 {
	return math.Sqrt(covariance(values, values))
}

// covariance takes the means off first: the shorter formula rounds the variance of equal values to below 0.
func covariance[T float32 | float64](a, b []T) float64 {
	meanA, meanB, products := mean(a), mean(b), 0.0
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
