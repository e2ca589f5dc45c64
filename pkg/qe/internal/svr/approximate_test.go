package svr

import (
	"math"
	"testing"
)

func TestApproximationIsNearTheExactFit(t *testing.T) {
	points, p := noisy(500, 1)
	for _, settings := range []Settings{{1, 0.2, 0.1}, {0.3, Linear, 0.1}} {
		exact, _ := p.Fit(points, settings)
		near, converged := p.Approximate(points, settings, 120)
		distance := 0.0
		for i := range points.Len() {
			distance += math.Abs(near.Value(points.At(i))-exact.Value(points.At(i))) / float64(points.Len())
		}
		if !converged || !(distance < 0.02) {
			t.Errorf("%+v: the predictions differ by %g; converged %v", settings, distance, converged)
		}
	}
}
