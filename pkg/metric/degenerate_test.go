package metric_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/pkg/metric"
)

func TestScoresOfDegenerateTextAreFinite(t *testing.T) {
	texts := []string{"", " ", "a", "a a", "0", "b", strings.Repeat("a b ", 200)}
	random := rand.New(rand.NewPCG(1, 0))
	draw := func() string { return texts[random.IntN(len(texts))] }
	for range 100 {
		references := [][]string{{draw()}, {draw(), draw()}}
		hypotheses := []string{draw(), draw()}
		for _, name := range append(allNames, "bleu+1000000000*nist") {
			m := newMetric(t, name, metric.Options{References: references})
			stats := measure(m, references, hypotheses)
			figures := []float64{m.Score(m.Sum(stats)), m.SentenceScore(stats[0]), m.Score(make([]float64, m.Size()))}
			for _, detail := range m.Details(m.Sum(stats)) {
				figures = append(figures, detail.Values...)
			}
			sum := floats.Sum(figures)
			if math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Fatalf("%s of %.20q against %.20q gives %v", name, hypotheses, references, figures)
			}
		}
	}
}

func TestIntervalLeavesOutZeroExactlyWhenPIsSmall(t *testing.T) {
	ter := newMetric(t, "ter", metric.Options{})
	random := rand.New(rand.NewPCG(2, 0))
	verdicts := map[bool]int{}
	for seed := range uint64(500) {
		var system, baseline [][]float64
		for range 5 + random.IntN(20) {
			system = append(system, []float64{float64(random.IntN(3)), 4})
			baseline = append(baseline, []float64{float64(random.IntN(4)), 4})
		}
		c := metric.Compare(ter, system, baseline, metric.MinResamples+random.IntN(200), seed)
		leavesOut := c.DifferenceInterval[0] > 0 || c.DifferenceInterval[1] < 0
		if leavesOut != (c.P < 0.05) {
			t.Fatalf("p is %v, and the interval %v", c.P, c.DifferenceInterval)
		}
		verdicts[leavesOut]++
	}
	if verdicts[true] == 0 || verdicts[false] == 0 {
		t.Errorf("the trials all have one verdict: %v", verdicts)
	}
}
