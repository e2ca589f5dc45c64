package rerank

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

var extremes = []float64{0, math.SmallestNonzeroFloat64, 1e-300, 1e-9, 0.3, 1, 1e9, 1e300, math.MaxFloat64}

func TestSoftmaxOfExtremeScoresIsADistribution(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 2000 {
		scores := make([]float64, 1+random.IntN(4))
		for i := range scores {
			scores[i] = math.Copysign(extremes[random.IntN(len(extremes))], random.NormFloat64())
		}
		scale := extremes[random.IntN(len(extremes))]
		chances := softmax(slices.Clone(scores), scale)
		if !(math.Abs(floats.Sum(chances)-1) < 1e-12) || chances[floats.MaxIdx(scores)] != floats.Max(chances) {
			t.Fatalf("%v at the scale %v give %v", scores, scale, chances)
		}
	}
}

func TestTidyKeepsExtremeTotals(t *testing.T) {
	for _, size := range extremes {
		for _, sum := range []float64{size, -size} {
			if got := tidy(sum).Float(); !(math.Abs(got-sum) <= 1e-12*size) {
				t.Errorf("%v became %v", sum, got)
			}
		}
	}
}
