package metric

import "gonum.org/v1/gonum/floats"

// Oracle returns, for each depth in rising order, the corpus score that the best
// choice among the first so many hypotheses of each list reaches. lists holds
// each sentence's statistics, of one hypothesis at least.
//
// It improves one sentence at a time until none improves. That is exact for
// the error rates, and a close lower bound for the others.
func Oracle(m *Metric, lists [][]float64, depths []int) []float64 {
	chosen := make([][]float64, len(lists))
	for s, list := range lists {
		chosen[s] = list[:m.size]
	}
	scores := make([]float64, len(depths))
	for d, depth := range depths {
		for improveChoice(m, lists, depth, chosen) {
		}
		scores[d] = m.Score(m.Sum(chosen))
	}
	return scores
}

// OracleDepths returns 1, 2, 5, 10, 20, ... and last of all the length of the longest list.
func OracleDepths(m *Metric, lists [][]float64) (depths []int) {
	longest := 0
	for _, list := range lists {
		longest = max(longest, len(list)/m.size)
	}
	for power := 1; ; power *= 10 {
		for _, depth := range []int{power, 2 * power, 5 * power} {
			if depth >= longest {
				return append(depths, longest)
			}
			depths = append(depths, depth)
		}
	}
}

// improveChoice goes through the sentences once, and reports whether any choice changed.
func improveChoice(m *Metric, lists [][]float64, depth int, chosen [][]float64) (changed bool) {
	const noise = 1e-10 // a smaller gain may be rounding, and could go round in circles
	sum := m.Sum(chosen)
	others := make([]float64, m.size)
	for s, list := range lists {
		best := m.Sign() * m.Score(sum)
		floats.SubTo(others, sum, chosen[s])
		for h := range min(depth, len(list)/m.size) {
			row := list[h*m.size:][:m.size]
			floats.AddTo(sum, others, row)
			score := m.Sign() * m.Score(sum)
			if score > best+noise {
				best, chosen[s] = score, row
				changed = true
			}
		}
		floats.AddTo(sum, others, chosen[s])
	}
	return changed
}
