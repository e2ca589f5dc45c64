package qe

import (
	"errors"
	"fmt"
	"slices"
)

// Options are the settings of training. The zero value searches a grid that
// suits the labels' spread and the number of columns, with the RBF kernel.
type Options struct {
	Linear bool

	// The values to try. Costs and Epsilons are in the labels' unit. With one
	// value of each and no selection, there is no cross-validation.
	Costs, Gammas, Epsilons []float64
	Folds                   int // 5 by default

	// Select ranks the columns in each fold, and keeps the number of the best
	// that cross-validation favours, or Keep of them if that is not 0.
	Select bool
	Keep   int

	Ranker Ranker // Forward by default

	CacheBytes int            // for kernel matrices; 512 MiB by default
	Progress   func(fits int) // if not nil, called after each fit, by one goroutine at a time
}

const defaultFolds = 5

// Validate reports what is wrong with the options, if anything.
func (o Options) Validate() error {
	notPositive := func(x float64) bool { return x <= 0 || outOfRange(x) }
	switch {
	case slices.ContainsFunc(o.Costs, notPositive) || slices.ContainsFunc(o.Gammas, notPositive):
		return errors.New("cost and gamma must be finite and above 0")
	case slices.ContainsFunc(o.Epsilons, func(x float64) bool { return x < 0 || outOfRange(x) }):
		return errors.New("epsilon must be finite and not negative")
	case o.Linear && len(o.Gammas) > 0:
		return errors.New("the linear kernel has no gamma")
	case o.Ranker != "" && rankers[o.Ranker] == nil:
		return fmt.Errorf("the ranking must be forward or gp, not %q", o.Ranker)
	case o.Folds < 0 || o.Folds == 1:
		return errors.New("cross-validation needs 2 folds or more")
	case o.Keep < 0 || o.CacheBytes < 0:
		return errors.New("neither the number of columns to keep nor the cache's size can be negative")
	}
	return nil
}
