package consensus

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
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
		probabilities := softmax(slices.Clone(scores), scale)
		keepsBest := probabilities[floats.MaxIdx(scores)] == floats.Max(probabilities)
		if !approx.Equal(floats.Sum(probabilities), 1, 1e-12) || !keepsBest {
			t.Fatalf("%v at the scale %v give %v", scores, scale, probabilities)
		}
	}
}
