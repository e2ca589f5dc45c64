package qe

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/pkg/qe/internal/gp"
)

// A Ranker is a way to order the columns by their use.
type Ranker string

// The rankers.
const (
	Forward         Ranker = "forward" // selection, on a least-squares fit
	GaussianProcess Ranker = "gp"      // by its length scales, as in the paper
)

var rankers = map[Ranker]func(inputs []input, labels []float64, rows []int) []input{
	Forward: rankForward, GaussianProcess: rankByRelevance,
}

// selectInputs returns the inputs to keep and the ranking of all. It leaves each
// fold with the points of its own selection, which its held-out rows had no part in.
func (t *trainer) selectInputs(inputs []input) (kept []input, ranking []Column) {
	rank := rankers[cmp.Or(t.Ranker, Forward)]
	rankings := make([][]input, len(t.folds)+1) // the last is on all the rows
	parallel.For(len(rankings), func(f int) {
		rows := slices.Concat(t.folds[0].Training, t.folds[0].HeldOut)
		if f < len(t.folds) {
			rows = t.folds[f].Training
		}
		rankings[f] = rank(inputs, t.problem.Labels, rows)
	})
	keep := func(size int) {
		for f := range t.folds {
			t.folds[f].Points = pointsOf(rankings[f][:size])
		}
	}
	size := min(t.Keep, len(inputs))
	if size == 0 {
		least := math.Inf(1)
		for _, candidate := range sizesUpTo(len(inputs)) {
			keep(candidate)
			trial := t.search(t.centre(candidate).Grid())
			if trial.MAE < least {
				size, least = candidate, trial.MAE
			}
		}
	}
	keep(size)
	ranked := rankings[len(t.folds)]
	return ranked[:size], columnsOf(ranked)
}

// sizesUpTo returns 1, 2, 4, 7, 11, 17, 26, … and all.
func sizesUpTo(all int) []int {
	var sizes []int
	for size := 1; size < all; size += size/2 + 1 {
		sizes = append(sizes, size)
	}
	return append(sizes, all)
}

func rankByRelevance(inputs []input, labels []float64, rows []int) []input {
	var columns [][]float64
	for _, in := range inputs {
		columns = append(columns, pick(in.values, rows))
	}
	relevance := gp.Relevance(columns, pick(labels, rows))
	order := upTo(len(inputs))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(relevance[b], relevance[a]) })
	return pick(inputs, order)
}

// rankForward orders the inputs by forward selection on the given rows: next comes the one whose
// remainder r most improves a least-squares fit of the labels y, by (r·y)² / (r·r + ridge).
// So a copy of an earlier one ranks last.
func rankForward(inputs []input, labels []float64, rows []int) []input {
	centred := func(values []float64) []float64 {
		part := pick(values, rows)
		floats.AddConst(-stat.Mean(part, nil), part)
		return part
	}
	// Each input's remainder is what those ranked so far leave unexplained of it.
	remainders := make([][]float64, len(inputs))
	for k, in := range inputs {
		remainders[k] = centred(in.values)
	}
	// Without this, a remainder that is only rounding error could win.
	ridge := 0.01 * float64(len(rows))
	ranked := slices.Clone(inputs)
	target := centred(labels)
	for place := range ranked {
		best, bestGain := place, 0.0
		for k := place; k < len(ranked); k++ {
			product := floats.Dot(remainders[k], target)
			gain := product * product / (floats.Dot(remainders[k], remainders[k]) + ridge)
			if gain > bestGain {
				best, bestGain = k, gain
			}
		}
		ranked[place], ranked[best] = ranked[best], ranked[place]
		remainders[place], remainders[best] = remainders[best], remainders[place]
		chosen := remainders[place]
		square := floats.Dot(chosen, chosen)
		if square < 1e-9*ridge {
			continue
		}
		for _, remainder := range remainders[place+1:] {
			floats.AddScaled(remainder, -floats.Dot(remainder, chosen)/square, chosen)
		}
	}
	return ranked
}
