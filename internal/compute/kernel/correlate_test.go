package kernel

import (
	"math/rand/v2"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
)

func TestCorrelate(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		for range 200 {
			outputs, count := 1+random.IntN(50), 1+random.IntN(20)
			y, intact := randomMatrix(random, 1, outputs)
			x, _ := randomMatrix(random, 1, outputs+count-1)
			weights, _ := randomMatrix(random, 1, count)
			Correlate(y.Row(0), x.Row(0), weights.Row(0))
			for i, got := range y.Row(0) {
				want := exactDot(weights.Row(0), x.Row(0)[i:])
				if !approx.Equal(float64(got), want, 1e-5) || !intact() {
					t.Fatalf("%d outputs of %d weights: y[%d] = %v, want %v", outputs, count, i, got, want)
				}
			}
		}
	})
}
