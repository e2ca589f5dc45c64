package tune

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
)

func newTestSearch(t *testing.T, p *Problem) (*plan, *search) {
	pl, err := p.newPlan()
	if err != nil {
		t.Fatal(err)
	}
	return pl, pl.newSearch(everySentence, 0)
}

// Small whole numbers give parallel lines, equal lines, and three that cross at one point.
func TestLineSearchAgreesWithBruteForce(t *testing.T) {
	whole := func(random *rand.Rand, _ float64) float64 { return float64(random.IntN(5)) }
	for seed := range uint64(300) {
		signal := []signal{whole, noise}[seed%2]
		lists := makeLists(seed, 1+int(seed%4), 2+int(seed%11), signal, signal, signal)
		pl, s := newTestSearch(t, newProblem(t, []string{"bleu", "ter", "chrf"}[seed%3], lists, Options{}))
		x := &lineSearch{search: s, totals: s.newTotals()}
		s.fillTotals(x.totals, make([]float64, len(s.axes)))
		for _, along := range s.axes {
			valueAt := func(step float64) float64 {
				weights := slices.Clone(s.origin)
				weights[along.column] += step * along.unit
				return pl.metric.Sign() * pl.score(pl.choices(weights))
			}
			want := math.Inf(-1)
			for _, step := range stepsBetweenCrossings(s, x.totals, along) {
				want = max(want, valueAt(step))
			}
			step, got := x.bestStep(along)
			if !approx.Equal(got, want, 1e-9) || !approx.Equal(valueAt(step), want, 1e-9) {
				t.Fatalf("seed %d: the step %v promises %v and gives %v; the best is %v",
					seed, step, got, valueAt(step), want)
			}
		}
	}
}

// stepsBetweenCrossings returns a step in every stretch where no two hypotheses of a list change places.
func stepsBetweenCrossings(s *search, totals []float32, along axis) (steps []float64) {
	var crossings []float64
	for _, l := range s.lists {
		slopes := l.column(along.column)
		for i := range slopes {
			for j := range i {
				if slopes[i] != slopes[j] {
					weight := float64(totals[j]-totals[i]) / float64(slopes[i]-slopes[j])
					crossings = append(crossings, weight/along.unit)
				}
			}
		}
		totals = totals[l.size:]
	}
	slices.Sort(crossings)
	for i := 1; i < len(crossings); i++ {
		if crossings[i]-crossings[i-1] > 1e-6 {
			steps = append(steps, (crossings[i-1]+crossings[i])/2)
		}
	}
	return append(steps, crossings[0]-1, crossings[len(crossings)-1]+1)
}

func TestSimplexTotalsFollowTheirPoints(t *testing.T) {
	for seed := range uint64(10) {
		lists := makeLists(seed, 40, 10, noisy(3), noisy(2), noise, noisy(1))
		pl, s := newTestSearch(t, newProblem(t, "bleu", lists, Options{}))
		point, value := s.runSimplex(s.startingPoint(int(seed)))
		want := pl.score(pl.choices(s.weights(point)))
		if !approx.Equal(value, want, 1e-9) {
			t.Errorf("seed %d: the simplex believes in %v, but its weights give %v", seed, value, want)
		}
	}
}

func TestGradientAgainstFiniteDifferences(t *testing.T) {
	lists := makeLists(1, listsPerUpdate, 10, noisy(3), noisy(2), noise)
	_, s := newTestSearch(t, newProblem(t, "bleu+ter", lists, Options{}))
	x := newSmoothing(s)
	valueAt := func(point []float64) float64 {
		for i := range x.lists {
			x.visit(i, x.temperedWeights(point))
		}
		return x.quality(x.sum)
	}
	point := []float64{0.3, -0.2, 0.1, 0.4}
	valueAt(point)
	for a, got := range x.sampleGradient(point) {
		const delta = 0.01
		above, below := slices.Clone(point), slices.Clone(point)
		above[a], below[a] = point[a]+delta, point[a]-delta
		want := (valueAt(above) - valueAt(below)) / (2 * delta)
		if !approx.Equal(got, want, 0.01*max(1, math.Abs(want))) {
			t.Errorf("axis %d: got %v, want %v", a, got, want)
		}
	}
}
