package svr

import (
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
)

// noisy returns points, the last two of them equal, with labels that depend on two coordinates.
func noisy(n int, seed uint64) (*Points, Problem) {
	random := rand.New(rand.NewPCG(seed, 0))
	data, labels := make([]float64, 3*n), make([]float64, n)
	for i := range data {
		data[i] = random.NormFloat64()
	}
	copy(data[3*n-3:], data[3*n-6:])
	for i := range labels {
		labels[i] = math.Sin(data[3*i]) + data[3*i+1]/2 + random.NormFloat64()/4
	}
	return NewPoints(data, 3), Problem{Labels: labels, CacheBytes: 1 << 20}
}

// At the optimum, and only there, the primal objective equals the dual.
func TestDualityGapCloses(t *testing.T) {
	tried := []Settings{{1, 0.3, 0.1}, {100, 2, 0}, {0.01, 0.01, 0.5}, {1, Linear, 0.1}, {1, 0.3, 50}}
	for seed, settings := range tried {
		points, p := noisy(120, uint64(seed))
		all := make([]int, points.Len())
		for i := range all {
			all[i] = i
		}
		s := newSolver(newCache(points, settings.Gamma, p.CacheBytes), p.Labels, all, settings.Epsilon)
		s.setCost(settings.Cost / 3)
		s.solve(1e-3)
		s.setCost(settings.Cost)
		intercept, converged := s.solve(1e-7)

		var primal, dual float64
		for i, weight := range s.weights {
			sum := 0.0
			for j, other := range s.weights {
				if settings.Gamma == Linear {
					sum += other * floats.Dot(points.At(i), points.At(j))
				} else {
					distance := floats.Distance(points.At(i), points.At(j), 2)
					sum += other * math.Exp(-settings.Gamma*distance*distance)
				}
			}
			primal += weight*sum/2 + settings.Cost*max(0, math.Abs(p.Labels[i]-sum-intercept)-settings.Epsilon)
			dual += -weight*sum/2 + weight*p.Labels[i] - settings.Epsilon*math.Abs(weight)
		}
		feasible := approx.Equal(floats.Sum(s.weights), 0, 1e-9) && floats.Norm(s.weights, math.Inf(1)) <= settings.Cost
		if !converged || !feasible || !approx.Equal(dual, primal, 1e-4*primal) {
			t.Errorf("%+v: converged %v, feasible %v, primal %g, dual %g", settings, converged, feasible, primal, dual)
		}
	}
}

func thirds(points *Points) []Fold {
	folds := []Fold{{Points: points}, {Points: points}, {Points: points}}
	for i := range points.Len() {
		for f := range folds {
			if i%3 == f {
				folds[f].HeldOut = append(folds[f].HeldOut, i)
			} else {
				folds[f].Training = append(folds[f].Training, i)
			}
		}
	}
	return folds
}

// The shared matrices and warm starts must give what separate fits do.
func TestSearchEqualsSeparateFits(t *testing.T) {
	points, p := noisy(90, 1)
	folds := thirds(points)
	grid := Grid{Costs: []float64{4, 0.5}, Gammas: []float64{Linear, 0.5}, Epsilons: []float64{0.05, 0.3}}
	trials := p.Search(folds, grid, func() {})
	if len(trials) != grid.Size() {
		t.Fatalf("%d trials", len(trials))
	}
	for _, trial := range trials {
		want := 0.0
		for _, fold := range folds {
			var data, labels []float64
			for _, i := range fold.Training {
				data = append(data, points.At(i)...)
				labels = append(labels, p.Labels[i])
			}
			f, _ := Problem{Labels: labels}.Fit(NewPoints(data, 3), trial.Settings)
			for _, i := range fold.HeldOut {
				want += math.Abs(f.Value(points.At(i))-p.Labels[i]) / 90
			}
		}
		if !approx.Equal(trial.MAE, want, 1e-3) {
			t.Errorf("%+v, want MAE %g", trial, want)
		}
	}
}

func TestSearchIgnoresThreadsAndCacheSize(t *testing.T) {
	points, p := noisy(60, 2)
	grid := Grid{Costs: []float64{1, 4}, Gammas: []float64{0.1, 0.5}, Epsilons: []float64{0.1}}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := p.Search(thirds(points), grid, func() {})
	runtime.GOMAXPROCS(5)
	p.CacheBytes = 1
	if got := p.Search(thirds(points), grid, func() {}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCacheKeepsToItsSize(t *testing.T) {
	points, _ := noisy(50, 3)
	c := newCache(points, 1, 10*50*4)
	scratch := make([]float64, 50)
	for i := range 50 {
		c.row(i, scratch)
	}
	held := 0
	for i := range c.rows {
		if c.rows[i].Load() != nil {
			held++
		}
	}
	if held != 10 {
		t.Errorf("%d rows are held, want 10", held)
	}
}
