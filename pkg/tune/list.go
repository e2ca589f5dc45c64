package tune

import (
	"math"
	"slices"
)

// A list is the hypotheses of one sentence. Only differences rank them, so
// values are relative to the first hypothesis, and columns without any are left out.
type list struct {
	size    int
	columns []int32   // in rising order
	values  []float32 // column after column
	stats   []float32 // likewise
}

// stored returns the values of the k-th of the list's own columns.
func (l *list) stored(k int) []float32 {
	return l.values[k*l.size:][:l.size]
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
	return l.stored(k)
}

// fillTotals sets each hypothesis' total under the weights.
func (l *list) fillTotals(totals []float32, weights []float64) {
	clear(totals)
	for k, c := range l.columns {
		if weights[c] != 0 {
			addScaled(totals, weights[c], l.stored(k))
		}
	}
}

// exactTotals returns the totals in float64, and how far the rounding of their features may have moved each.
func (l *list) exactTotals(weights []float64) (totals, slack []float64) {
	const rounding = 0x1p-24
	totals, slack = make([]float64, l.size), make([]float64, l.size)
	for k, c := range l.columns {
		for h, value := range l.stored(k) {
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
