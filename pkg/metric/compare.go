package metric

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// MinResamples is the fewest with which p can fall below 0.05.
const MinResamples = 20

// A Comparison says how a system differs from a baseline on one test set.
type Comparison struct {
	Score, Baseline float64

	// P is the two-sided p-value of the percentile bootstrap (Koehn 2004). It is
	// below 0.05 exactly when DifferenceInterval leaves out 0.
	P float64

	// SacreBLEUP is the p-value of sacreBLEU's test, which has no such interval.
	SacreBLEUP float64

	// The 95% intervals of Score - Baseline, and of each.
	DifferenceInterval, ScoreInterval, BaselineInterval [2]float64

	// The numbers of sentences whose own score is better than the baseline's, worse, or the same.
	Better, Worse, Same int
}

// Compare runs the paired bootstrap on the first row of each sentence's
// statistics. Both systems must have the same sentences, and resamples must be MinResamples or more.
func Compare(m *Metric, system, baseline [][]float64, resamples int, seed uint64) Comparison {
	c := Comparison{Score: m.Score(m.Sum(system)), Baseline: m.Score(m.Sum(baseline))}
	c.countChanges(m, system, baseline)

	random := rand.New(rand.NewPCG(seed, 0))
	scores, baselines := make([]float64, resamples), make([]float64, resamples)
	draws := make([]float64, len(system))
	for r := range resamples {
		clear(draws)
		for range draws {
			draws[random.IntN(len(draws))]++
		}
		scores[r] = m.Score(m.weightedSum(system, draws))
		baselines[r] = m.Score(m.weightedSum(baseline, draws))
	}
	differences := floats.SubTo(make([]float64, resamples), scores, baselines)
	c.P = percentileP(differences)
	c.SacreBLEUP = sacreBLEUP(c.Score-c.Baseline, differences)
	c.DifferenceInterval = interval(differences)
	c.ScoreInterval = interval(scores)
	c.BaselineInterval = interval(baselines)
	return c
}

func (c *Comparison) countChanges(m *Metric, system, baseline [][]float64) {
	const noise = 1e-9
	for s := range system {
		gain := m.Sign() * (m.SentenceScore(system[s]) - m.SentenceScore(baseline[s]))
		switch {
		case gain > noise:
			c.Better++
		case gain < -noise:
			c.Worse++
		default:
			c.Same++
		}
	}
}

func (m *Metric) weightedSum(sentences [][]float64, weights []float64) []float64 {
	sum := make([]float64, m.size)
	for s, weight := range weights {
		floats.AddScaled(sum, weight, sentences[s][:m.size])
	}
	return sum
}

// percentileP is twice the share of the differences on the rarer side of 0. A tie is on both.
func percentileP(differences []float64) float64 {
	notAbove := floats.Count(func(difference float64) bool { return difference <= 0 }, differences)
	notBelow := floats.Count(func(difference float64) bool { return difference >= 0 }, differences)
	return tailP(min(notAbove, notBelow), len(differences))
}

func tailP(tail, resamples int) float64 {
	return min(1, float64(2*tail+1)/float64(resamples+1))
}

// sacreBLEUP is the test of sacreBLEU and Moses: how often the size of a resampled
// difference, less the mean size, reaches the observed size. A tie counts, or a
// system would differ significantly from itself.
func sacreBLEUP(observed float64, differences []float64) float64 {
	sizes := make([]float64, len(differences))
	for r, difference := range differences {
		sizes[r] = math.Abs(difference)
	}
	mean := stat.Mean(sizes, nil)
	reached := floats.Count(func(size float64) bool { return size-mean >= math.Abs(observed) }, sizes)
	return float64(reached+1) / float64(len(sizes)+1)
}

// interval leaves out, at each end, the longest tail whose p is below 0.05.
func interval(values []float64) [2]float64 {
	slices.Sort(values)
	tail := 0
	for tailP(tail+1, len(values)) < 0.05 {
		tail++
	}
	return [2]float64{values[tail], values[len(values)-1-tail]}
}
