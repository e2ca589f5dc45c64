package approx

import (
	"math"
	"testing"
)

func TestOnlyNumbersAreNear(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for _, pair := range [][2]float64{{nan, 1}, {1, nan}, {nan, nan}, {inf, inf}, {1, 1.2}} {
		if Equal(pair[0], pair[1], 0.1) || EqualSlices(pair[:1], pair[1:], 0.1) {
			t.Errorf("%v passes for %v", pair[0], pair[1])
		}
	}
	if !Equal(1, 1.05, 0.1) || EqualSlices([]float64{1}, []float64{1, 1}, 0.1) {
		t.Error("near numbers fail, or slices of different lengths pass")
	}
}
