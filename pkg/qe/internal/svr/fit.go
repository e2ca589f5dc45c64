package svr

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// The tolerances, in standard deviations of the labels.
const (
	searchTolerance = 1e-3
	finalTolerance  = 1e-5
)

// nearEnough is the duality gap within which a solver that has given up has its solution all the same.
const nearEnough = 1e-3

// Settings are those of one fit. Cost and Epsilon are in the labels' unit.
type Settings struct {
	Cost, Gamma, Epsilon float64
}

// Grid returns the grid that has these settings alone.
func (s Settings) Grid() Grid {
	return Grid{Costs: []float64{s.Cost}, Gammas: []float64{s.Gamma}, Epsilons: []float64{s.Epsilon}}
}

// A Problem is what every fit to one training set has in common.
type Problem struct {
	Labels     []float64 // not all equal
	CacheBytes int       // for rows of kernel matrices, in all
}

func (p Problem) spread() float64 { return stat.PopStdDev(p.Labels, nil) }

// A Function is a weighted sum of similarities to support vectors, plus an intercept.
type Function struct {
	Gamma     float64
	Vectors   *Points
	Weights   []float64
	Intercept float64
}

// Value returns the function's value at x.
func (f *Function) Value(x []float64) float64 {
	similarities := make([]float64, len(f.Weights))
	f.Vectors.similarities(f.Gamma, x, similarities)
	return f.Intercept + floats.Dot(f.Weights, similarities)
}

// Fit trains on all the points.
func (p Problem) Fit(points *Points, settings Settings) (f *Function, converged bool) {
	c := newCache(points, settings.Gamma, p.CacheBytes)
	all := make([]int, points.Len())
	for i := range all {
		all[i] = i
	}
	c.fill()
	s := newSolver(c, p.Labels, all, settings.Epsilon)
	s.setCost(settings.Cost)
	intercept, converged := s.solve(finalTolerance * p.spread())
	converged = converged || s.dualityGap(intercept) < nearEnough

	f = &Function{Gamma: settings.Gamma, Intercept: intercept}
	var vectors []float64
	if settings.Gamma == Linear {
		// Linear kernels add up to one.
		vectors = make([]float64, points.Width())
		f.Weights = []float64{1}
	}
	for i, weight := range s.weights {
		if settings.Gamma == Linear {
			floats.AddScaled(vectors, weight, points.At(i))
		} else if weight != 0 {
			vectors = append(vectors, points.At(i)...)
			f.Weights = append(f.Weights, weight)
		}
	}
	f.Vectors = NewPoints(vectors, points.Width())
	return f, converged
}
