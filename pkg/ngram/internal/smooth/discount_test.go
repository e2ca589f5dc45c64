package smooth

import (
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
)

// Katz chose his discounts so that together they free what Good and Turing give
// to unseen events, the number of singletons, each in proportion to theirs.
func TestKatzFreesTheSingletonsCount(t *testing.T) {
	seen := CountsOfCounts{0, 138741, 25413, 10531, 5997, 3565, 2486, 1754, 1342}
	d, freed := katz(seen), 0.0
	turing := func(k int) float64 { return float64(k) - float64(k+1)*seen[k+1]/seen[k] }
	for k := 1; k <= katzLimit; k++ {
		freed += seen[k] * d.of(uint32(k))
		if !approx.Equal(d.of(uint32(k))/turing(k), d.of(1)/turing(1), 1e-9) {
			t.Errorf("the discount of count %d is out of proportion", k)
		}
	}
	if !approx.Equal(freed, seen[1], 1e-6) || d.of(katzLimit+1) != 0 {
		t.Errorf("%v frees %v, want %v", d, freed, seen[1])
	}
}

func TestKatzTrustsCountsFromAGap(t *testing.T) {
	if d := katz(CountsOfCounts{0, 1000, 200, 80, 40, 0, 3}); d.of(3) == 0 || d.of(4) != 0 {
		t.Errorf("got %v", d)
	}
}

func TestChenGoodman(t *testing.T) {
	// Y = 6/(6 + 2×2) = 0.6
	for k, want := range []float64{0, 1 - 2*0.6*2/6, 2 - 3*0.6*1/2, 3 - 4*0.6*1/1, 3 - 4*0.6*1/1} {
		if got := chenGoodman(CountsOfCounts{0, 6, 2, 1, 1}).of(uint32(k)); !approx.Equal(got, want, 1e-12) {
			t.Errorf("count %d: got %v, want %v", k, got, want)
		}
	}
	if d := chenGoodman(CountsOfCounts{0, 6, 2, 9, 1}); d != nil {
		t.Errorf("a negative discount gave %v", d)
	}
}
