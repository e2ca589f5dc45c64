package exchange

import "math"

// nLogN holds n log n for small n.
type nLogN []float64

func newNLogN(largest int) nLogN {
	table := make(nLogN, min(largest+1, 1<<20))
	for n := 1; n < len(table); n++ {
		table[n] = float64(n) * math.Log(float64(n))
	}
	return table
}

// growth returns by how much n log n grows when n does.
func (t nLogN) growth(n, added int) float64 { return t.at(n+added) - t.at(n) }

func (t nLogN) at(n int) float64 {
	if n < len(t) {
		return t[n]
	}
	return float64(n) * math.Log(float64(n))
}
