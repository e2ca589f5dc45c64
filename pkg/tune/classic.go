package tune

import (
	"math"
	"slices"
)

const (
	classicFolds = 5

	// How far from the origin a random start lies along each axis, roughly.
	startSpread = 3
)

// A climb is a search for the peak of the score itself.
type climb func(s *search, start []float64) (point []float64, value float64)

// bestOfStarts keeps the best of many climbs, as Moses and the paper do. To
// cross-validate that, it does the same without each fold, with a share of the starts.
func (pl *plan) bestOfStarts(run climb, totalsPerClimb int) estimate {
	type trial struct {
		without int // the fold, or -1
		start   int
		point   []float64
		value   float64
	}
	var trials []trial
	for start := range pl.options.Starts {
		trials = append(trials, trial{without: -1, start: start})
	}
	if pl.canValidate() {
		for i := range classicFolds * max(1, pl.options.Starts/(2*classicFolds)) {
			trials = append(trials, trial{without: i % classicFolds, start: i / classicFolds})
		}
	}
	places := pl.random(-1).Perm(len(pl.lists))
	pl.runSearches(len(trials), totalsPerClimb*pl.hypotheses, func(i int) {
		t := &trials[i]
		s := pl.newSearch(func(sentence int) bool { return places[sentence]%classicFolds != t.without }, i)
		t.point, t.value = run(s, s.startingPoint(t.start))
	})

	best := map[int]trial{}
	for _, t := range slices.Backward(trials) { // so that the earliest start wins a tie
		if rival, found := best[t.without]; !found || t.value >= rival.value {
			best[t.without] = t
		}
	}
	return estimate{
		point:   best[-1].point,
		without: func(sentence int) []float64 { return best[places[sentence]%classicFolds].point },
	}
}

// startingPoint returns the origin first, and then random points. Most features
// are log probabilities, so, as in Moses, most of these only add to the weights.
func (s *search) startingPoint(number int) []float64 {
	point := make([]float64, len(s.axes))
	if number == 0 {
		return point
	}
	for a := range point {
		point[a] = startSpread * s.random.NormFloat64()
		if number%4 != 0 {
			point[a] = math.Abs(point[a])
		}
	}
	return point
}
