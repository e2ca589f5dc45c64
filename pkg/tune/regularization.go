package tune

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// relativeLambdas are the strengths of regularisation that are tried, in units of the score's spread.
var relativeLambdas = []float64{1. / 16, 1. / 64, 1. / 256, 1. / 1024, 1. / 4096}

const (
	smoothFolds = 10

	// A λ whose cross-validated score is lower by this share of the score's spread counts e times less.
	averagingTemperature = 0.04
)

// A fold is what one search found without some of the sentences.
type fold struct {
	heldOut []bool      // by sentence
	path    [][]float64 // a point for each λ
}

// smooth averages the points x of all the folds and all the strengths of regularisation:
//
//	x = mean over the folds of Σ_λ p(λ) x(fold, λ),  with p(λ) ∝ exp(held-out score of λ / temperature).
//
// Taking the one best λ would leave much to the seed.
func (pl *plan) smooth() estimate {
	whole := newSmoothing(pl.newSearch(everySentence, 0))
	spread := whole.scoreSpread()
	if !(spread > 0) { // there is no slope to climb
		origin := make([]float64, len(pl.axes))
		return estimate{origin, func(int) []float64 { return origin }}
	}
	lambdas := floats.ScaleTo(make([]float64, len(relativeLambdas)), spread, relativeLambdas)
	if !pl.canValidate() {
		return estimate{point: whole.path(lambdas)[len(lambdas)-1]}
	}
	folds := pl.searchFolds(lambdas)
	probabilities := make([]float64, len(lambdas))
	for i := range lambdas {
		alone := make([]float64, len(lambdas))
		alone[i] = 1
		heldOutScore := pl.score(pl.heldOutChoices(average(folds, alone)))
		probabilities[i] = pl.metric.Sign() * heldOutScore / (averagingTemperature * spread)
	}
	logSum := floats.LogSumExp(probabilities)
	for i, logit := range probabilities {
		probabilities[i] = math.Exp(logit - logSum)
	}
	return average(folds, probabilities)
}

// searchFolds deals the sentences into folds, as often as there are starts for, and searches without each.
func (pl *plan) searchFolds(lambdas []float64) []fold {
	deals := (pl.options.Starts + smoothFolds - 1) / smoothFolds
	folds := make([]fold, deals*smoothFolds)
	pl.runSearches(len(folds), 0, func(i int) {
		f := &folds[i]
		for _, place := range pl.random(-1 - i/smoothFolds).Perm(len(pl.lists)) {
			f.heldOut = append(f.heldOut, place%smoothFolds == i%smoothFolds)
		}
		training := func(sentence int) bool { return !f.heldOut[sentence] }
		f.path = newSmoothing(pl.newSearch(training, i)).path(lambdas)
	})
	return folds
}

// average returns the mean over the folds, with each λ's point weighted by its probability.
func average(folds []fold, probabilities []float64) estimate {
	mean := func(included func(fold) bool) []float64 {
		sum := make([]float64, len(folds[0].path[0]))
		count := 0.0
		for _, f := range folds {
			if !included(f) {
				continue
			}
			for i, point := range f.path {
				floats.AddScaled(sum, probabilities[i], point)
			}
			count++
		}
		return floats.ScaleTo(sum, 1/count, sum)
	}
	return estimate{
		point:   mean(func(fold) bool { return true }),
		without: func(sentence int) []float64 { return mean(func(f fold) bool { return f.heldOut[sentence] }) },
	}
}
