package qe

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/shortlist-mt/shortlist/pkg/qe/internal/svr"
)

// grid returns the values to try. The squared distance between two standardised
// rows grows with their width, and costs and errors with the labels' spread.
func (t *trainer) grid(width int) svr.Grid {
	spread := stat.PopStdDev(t.problem.Labels, nil)
	givenOr := func(given []float64, unit float64, multiples ...float64) []float64 {
		if len(given) > 0 {
			return given
		}
		floats.Scale(unit, multiples)
		return multiples
	}
	grid := svr.Grid{
		Costs:    givenOr(t.Costs, spread, 1.0/4, 1, 4, 16),
		Gammas:   givenOr(t.Gammas, 1/float64(width), 1.0/64, 1.0/16, 1.0/4, 1),
		Epsilons: givenOr(t.Epsilons, spread, 0.05, 0.2, 0.5),
	}
	if t.Linear {
		grid.Costs = givenOr(t.Costs, spread/float64(width), 1.0/16, 1.0/4, 1, 4)
		grid.Gammas = []float64{svr.Linear}
	}
	return grid
}

// centre returns a setting from the middle of the grid.
func (t *trainer) centre(width int) svr.Settings {
	grid := t.grid(width)
	middle := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[(len(values)-1)/2] }
	return svr.Settings{Cost: middle(grid.Costs), Gamma: middle(grid.Gammas), Epsilon: middle(grid.Epsilons)}
}

func (t *trainer) search(grid svr.Grid) svr.Trial {
	trials := t.problem.Search(t.folds, grid, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.fits++
		if t.Progress != nil {
			t.Progress(t.fits)
		}
	})
	return slices.MinFunc(trials, func(a, b svr.Trial) int { return cmp.Compare(a.MAE, b.MAE) })
}
