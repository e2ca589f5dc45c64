package tune

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// pullShares are the pulls that are tried, as shares of what is at stake.
var pullShares = []float64{1. / 16, 1. / 64, 1. / 256, 1. / 1024, 1. / 4096}

const (
	smoothFolds = 10

	// A pull whose cross-validated score is lower by this share of the stake counts e times less.
	indifference = 0.04
)

// A fold is what one search found without some of the sentences.
type fold struct {
	leftOut []bool      // by sentence
	path    [][]float64 // by pull
}

// smooth averages the points of all the folds, and of all the pulls by their
// cross-validated scores. Taking the one best pull would leave much to the seed.
func (pl *plan) smooth() estimate {
	stake := pl.newSearch(everySentence, 0).newSmoothing().stake()
	pulls := floats.ScaleTo(make([]float64, len(pullShares)), stake, pullShares)
	if !(stake > 0) { // there is no slope to climb
		origin := make([]float64, len(pl.axes))
		return estimate{origin, func(int) []float64 { return origin }}
	}
	if !pl.canValidate() {
		return estimate{point: pl.newSearch(everySentence, 0).newSmoothing().path(pulls)[len(pulls)-1]}
	}
	folds := pl.searchFolds(pulls)
	shares := make([]float64, len(pulls))
	for pull := range pulls {
		alone := make([]float64, len(pulls))
		alone[pull] = 1
		shares[pull] = pl.metric.Sign() * pl.score(pl.heldOutChoices(average(folds, alone))) / (indifference * stake)
	}
	total := floats.LogSumExp(shares)
	for pull, share := range shares {
		shares[pull] = math.Exp(share - total)
	}
	return average(folds, shares)
}

// searchFolds deals the sentences into folds, as often as there are starts for, and searches without each.
func (pl *plan) searchFolds(pulls []float64) []fold {
	folds := make([]fold, (pl.options.Starts+smoothFolds-1)/smoothFolds*smoothFolds)
	pl.runSearches(len(folds), 0, func(i int) {
		f := &folds[i]
		for _, place := range pl.random(-1 - i/smoothFolds).Perm(len(pl.lists)) {
			f.leftOut = append(f.leftOut, place%smoothFolds == i%smoothFolds)
		}
		f.path = pl.newSearch(func(sentence int) bool { return !f.leftOut[sentence] }, i).newSmoothing().path(pulls)
	})
	return folds
}

// average returns the mean over the folds, with each pull's point given its share.
func average(folds []fold, shares []float64) estimate {
	mean := func(counts func(fold) bool) []float64 {
		sum, count := make([]float64, len(folds[0].path[0])), 0.0
		for _, f := range folds {
			if !counts(f) {
				continue
			}
			for pull, point := range f.path {
				floats.AddScaled(sum, shares[pull], point)
			}
			count++
		}
		return floats.ScaleTo(sum, 1/count, sum)
	}
	return estimate{
		point:   mean(func(fold) bool { return true }),
		without: func(sentence int) []float64 { return mean(func(f fold) bool { return f.leftOut[sentence] }) },
	}
}
