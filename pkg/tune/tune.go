package tune

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/pkg/metric"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// A Result is tuned weights, with what they score on the problem's lists.
type Result struct {
	Weights       weights.Weights
	Before, After float64 // under the starting weights and under Weights

	// CrossValidated compares two rankings of each list: by weights that were
	// tuned without it, and by the starting weights. It is nil if there are too
	// few lists, or no weights to tune.
	CrossValidated *metric.Comparison

	// Influence gives each feature's share in the ranking: its weight times its
	// spread within lists. Unlike the weights, these can be compared.
	Influence map[string]float64

	Warnings []string
}

// An estimate is what a method finds.
type estimate struct {
	point   []float64
	without func(sentence int) []float64 // what it finds when it does not see that sentence
}

var methods = map[string]func(*plan) estimate{
	"smooth":  (*plan).smooth,
	"simplex": func(pl *plan) estimate { return pl.bestOfStarts((*search).runSimplex, len(pl.axes)+4) },
	"mert":    func(pl *plan) estimate { return pl.bestOfStarts((*search).runMERT, 1) },
}

const (
	fewestToValidate = 20 // lists
	resamples        = 1000
)

// Tune returns weights that score no worse on the lists than the starting
// weights. The default method keeps those unless lists that it has not seen
// show a gain that is clear of its noise. Neither holds if all that the start
// ranked by is dropped. The result depends on the seed, but not on the number of threads.
func (p *Problem) Tune() (*Result, error) {
	if p.hypotheses == 0 {
		return nil, errors.New("there are no hypotheses to tune on")
	}
	if p.words == 0 {
		return nil, &RecordError{Err: errors.New("every hypothesis is empty; check the decoder that made the lists")}
	}
	pl, err := p.newPlan()
	if err != nil {
		return nil, err
	}
	before := pl.choices(pl.origin)
	r := &Result{Weights: pl.named(pl.origin), Before: pl.score(before), Influence: pl.influence(pl.origin)}
	r.After = r.Before
	switch {
	case !(math.Abs(r.Before) <= maxValue):
		return nil, errors.New("the objective is too large to tune for; scale its factors down")
	case len(pl.axes) == 0:
		pl.warnf("no weight is free to change the ranking, so the starting weights are kept")
	case pl.isCautious() && !pl.canValidate():
		pl.warnf("under %d lists are too few to cross-validate, so the starting weights are kept; "+
			"--method mert fits them regardless", fewestToValidate)
	default:
		if err := pl.improve(r, before); err != nil {
			return nil, err
		}
	}
	r.Warnings = pl.warnings
	return r, nil
}

func (pl *plan) improve(r *Result, before [][]float64) error {
	found := methods[pl.options.Method](pl)
	tuned := pl.tidy(pl.weights(found.point))
	if !(floats.Norm(tuned, 1) <= math.MaxFloat64) {
		return &RecordError{Err: errors.New("the search ended in weights that are not numbers; rescale the features")}
	}
	if pl.canValidate() {
		heldOut := pl.heldOutChoices(found)
		r.CrossValidated = new(metric.Compare(pl.metric, heldOut, before, resamples, pl.options.Seed))
	}
	after := pl.score(pl.choices(tuned))
	switch {
	case pl.metric.Sign()*(after-r.Before) <= 0 && !pl.startDropped:
		pl.warnf("tuning gains nothing on these lists, so the starting weights are kept")
		return nil
	case r.CrossValidated == nil:
		pl.warnf("under %d lists are too few to cross-validate, and the weights may not hold on other text",
			fewestToValidate)
	case pl.isClearGain(r.CrossValidated) || pl.startDropped:
	case pl.isCautious():
		pl.warnf("tuning shows no clear gain on lists that it has not seen, so the starting weights are kept; " +
			"--method mert fits them regardless")
		return nil
	default:
		pl.warnf("tuning shows no clear gain on lists that it has not seen; " +
			"the starting weights may do as well on other text")
	}
	r.Weights = pl.named(tuned)
	r.After = after
	r.Influence = pl.influence(tuned)
	pl.checkCollapse(r.Influence)
	return nil
}

// isCautious reports whether the starting weights stay unless there is a clear gain.
func (pl *plan) isCautious() bool {
	return pl.options.Method == "smooth" && !pl.startDropped
}

// isClearGain reports whether the whole interval of the difference is on the side of a gain.
// A start that has lost a feature is no longer a proven system, so against that any gain will do.
func (pl *plan) isClearGain(c *metric.Comparison) bool {
	if pl.startCut || pl.options.AnyGain {
		return pl.metric.Sign()*(c.Score-c.Baseline) > 0
	}
	return min(pl.metric.Sign()*c.DifferenceInterval[0], pl.metric.Sign()*c.DifferenceInterval[1]) > 0
}

func (pl *plan) canValidate() bool {
	return len(pl.lists) >= fewestToValidate
}

// tidy shortens the tuned weights to six digits. Unless fixed weights take part
// in the ranking, it first scales them to the size of the starting weights.
func (pl *plan) tidy(tuned []float64) []float64 {
	fixed := slices.Clone(pl.origin)
	var startNorm, tunedNorm float64
	for _, axis := range pl.axes {
		startNorm += math.Abs(pl.origin[axis.column])
		tunedNorm += math.Abs(tuned[axis.column])
		fixed[axis.column] = 0
	}
	factor := 1.0
	if tunedNorm > 0 && pl.spreadOf(fixed) == 0 {
		factor = cmp.Or(startNorm, 1) / tunedNorm
	}
	for _, axis := range pl.axes {
		tuned[axis.column], _ = strconv.ParseFloat(strconv.FormatFloat(factor*tuned[axis.column], 'g', 6, 64), 64)
	}
	return tuned
}

// choices returns the statistics of each list's best hypothesis.
func (pl *plan) choices(weights []float64) [][]float64 {
	return pl.choose(func(int) []float64 { return weights })
}

func (pl *plan) heldOutChoices(e estimate) [][]float64 {
	return pl.choose(func(sentence int) []float64 { return pl.weights(e.without(sentence)) })
}

func (pl *plan) choose(weightsOf func(sentence int) []float64) [][]float64 {
	stats := make([][]float64, len(pl.lists))
	parallel.For(len(stats), func(sentence int) {
		l := pl.lists[sentence]
		stats[sentence] = make([]float64, pl.metric.Size())
		l.addStats(stats[sentence], l.best(weightsOf(sentence)), 1)
	})
	return stats
}

func (pl *plan) score(choices [][]float64) float64 {
	return pl.metric.Score(pl.metric.Sum(choices))
}
