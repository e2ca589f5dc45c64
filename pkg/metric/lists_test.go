package metric_test

import (
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

// texts have few words, so that n-grams repeat and are clipped.
var texts = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "ab", "é"}), 0, 9),
	func(words []string) string { return strings.Join(words, " ") })

// forSeeds runs a property on the same inputs every time.
func forSeeds(t *testing.T, property func(t *testing.T, lists [][]string)) {
	lists := rapid.SliceOfN(rapid.SliceOfN(texts, 2, 5), 3, 3)
	for seed := range 100 {
		property(t, lists.Example(seed))
	}
}

func TestRowsDoNotDependOnTheirList(t *testing.T) {
	forSeeds(t, func(t *testing.T, lists [][]string) {
		m := newMetric(t, strings.Join(allNames, "+"), metric.Options{References: lists})
		together := m.Stats(lists[0], lists[1])
		for h := range lists[1] {
			alone := m.Stats(lists[0], lists[1][h:h+1])
			if !slices.Equal(alone, together[h*m.Size():][:m.Size()]) {
				t.Fatalf("%q against %q: hypothesis %d differs on its own", lists[1], lists[0], h)
			}
		}
	})
}

func TestConsensusAgreesWithScoringEachPair(t *testing.T) {
	m := newMetric(t, "chrf+2*bleu+3*chrf++", metric.Options{})
	forSeeds(t, func(t *testing.T, lists [][]string) {
		list := slices.Concat(lists...)
		probabilities := floats.Span(make([]float64, len(list)), 1, 5)
		floats.Scale(1/floats.Sum(probabilities), probabilities)
		exact, _ := metric.Consensus(m, list, probabilities)
		pooled, _ := metric.PooledConsensus(m, list, probabilities)
		for h := range list {
			meanScore, meanRow := 0.0, make([]float64, m.Size())
			for r, probability := range probabilities {
				row := m.Stats(list[r:r+1], list[h:h+1])
				meanScore += probability * m.SentenceScore(row)
				floats.AddScaled(meanRow, probability, row)
			}
			got, want := []float64{exact[h], pooled[h]}, []float64{meanScore, m.SentenceScore(meanRow)}
			if !approx.EqualSlices(got, want, 1e-9) {
				t.Fatalf("%q in %q: got %v, want %v", list[h], list, got, want)
			}
		}
	})
}

func TestOracleOfAnErrorRateIsTheBestChoice(t *testing.T) {
	m := newMetric(t, "wer", metric.Options{})
	forSeeds(t, func(t *testing.T, lists [][]string) {
		stats := [][]float64{m.Stats([]string{"a " + lists[0][0]}, lists[1]), m.Stats(lists[0][1:2], lists[2])}
		depths := []int{1, 2, 5}
		for d, got := range metric.Oracle(m, stats, depths) {
			var scores []float64
			for i := range min(depths[d], len(lists[1])) {
				for j := range min(depths[d], len(lists[2])) {
					scores = append(scores, m.Score(m.Sum([][]float64{stats[0][i*m.Size():], stats[1][j*m.Size():]})))
				}
			}
			if !approx.Equal(got, slices.Min(scores), 1e-9) {
				t.Fatalf("%q at depth %d: got %v, want %v", lists, depths[d], got, slices.Min(scores))
			}
		}
	})
}

func TestSystemDoesNotDifferFromItself(t *testing.T) {
	for _, name := range allNames {
		m := newMetric(t, name, metric.Options{References: references})
		stats := measure(m, references, hypotheses)
		c := metric.Compare(m, stats, stats, 100, 1)
		if c.P != 1 || c.DifferenceInterval != [2]float64{} || c.Same != len(stats) {
			t.Errorf("%s: %+v", name, c)
		}
	}
}

// With one word a sentence the errors are binomial, so the normal approximation gives the interval.
func TestBootstrapOfABinomial(t *testing.T) {
	m := newMetric(t, "wer", metric.Options{})
	right, wrong := m.Stats([]string{"a"}, []string{"a"}), m.Stats([]string{"a"}, []string{"b"})
	system := slices.Repeat([][]float64{wrong, right, right, right, right}, 80)
	baseline := slices.Repeat([][]float64{wrong, wrong, right, right, right}, 80)
	c := metric.Compare(m, system, baseline, 2000, 1)
	const margin = 1.96 * 2 // 100 × √(0.2 × 0.8 / 400) = 2
	if !approx.EqualSlices(c.DifferenceInterval[:], []float64{-20 - margin, -20 + margin}, 0.5) ||
		!approx.EqualSlices(c.ScoreInterval[:], []float64{20 - margin, 20 + margin}, 0.5) ||
		c.P != 1.0/2001 || c.Better != 80 || c.Worse != 0 || c.Same != 320 {
		t.Errorf("%+v", c)
	}
}
