package tune

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// ErrInDecoderScore means that dropping a feature would leave it in the ranking.
var ErrInDecoderScore = errors.New("cannot be dropped while DecoderScore, which contains it, is in use")

// decoderFeature matches Marian's and Moses' names, for scores that are no plain sum, such as those divided by length.
var decoderFeature = regexp.MustCompile(
	`^(F\d+|LM0|(TranslationModel|LexicalReordering|Distortion|WordPenalty|PhrasePenalty)\d+)$`)

// checkDropped refuses to drop a feature that DecoderScore would bring back in.
// Records do not say which features are the decoder's, but its score is their weighted sum.
func (pl *plan) checkDropped() error {
	score := pl.byName[weights.DecoderScore]
	dropped := slices.DeleteFunc(slices.Clone(pl.written), func(f *feature) bool {
		inObjective := slices.Contains(pl.metric.Stored(), f.Name)
		return f.derived || inObjective || !pl.options.drops(f.Name) || !pl.varies(f)
	})
	scoreInUse := slices.Contains(pl.written, score) && !pl.options.drops(score.Name) && pl.varies(score)
	if len(dropped) == 0 || !scoreInUse {
		return nil
	}
	parts := pl.explainScore(score.first)
	for _, f := range dropped {
		if parts == nil && !decoderFeature.MatchString(f.Name) {
			pl.warnf("the features do not add up to the score, so there is no telling whether DecoderScore "+
				"contains %s; if the decoder used it, add --drop DecoderScore", f.Name)
		} else if parts == nil || slices.Contains(parts[f.first:][:len(f.Values)], true) {
			return fmt.Errorf("%s %w; start from the decoder's weights with --init moses.ini, "+
				"or add --drop DecoderScore", f.Name, ErrInDecoderScore)
		}
	}
	return nil
}

func (pl *plan) varies(f *feature) bool {
	return slices.Max(pl.support[f.first:][:len(f.Values)]) > 0
}

// explainScore says which columns the score is a weighted sum of, or returns nil if it is no such sum.
func (pl *plan) explainScore(score int) []bool {
	const (
		maxMisfit = 0.01  // the typical error of a fit that explains the score, as a share of its typical spread
		minShare  = 0.003 // the least share of that spread that a part of it gives
	)
	columns := pl.featureColumns()
	rows := pl.sampleRows(append(slices.Clone(columns), score))
	if len(rows) <= len(columns) {
		return nil
	}
	var sizes []float64
	for _, row := range rows {
		sizes = append(sizes, math.Abs(row[len(columns)]))
	}
	spread := median(sizes)
	factors, misfit := trimmedLeastSquares(rows)
	if !(misfit < maxMisfit*spread) {
		return nil
	}
	parts := make([]bool, pl.columns)
	for k, c := range columns {
		parts[c] = math.Abs(factors[k]) > minShare*spread
	}
	return parts
}

// featureColumns returns the columns of the records' own features that vary in the most lists.
func (pl *plan) featureColumns() (columns []int) {
	for _, f := range pl.features {
		for c := f.first; c < f.first+len(f.Values); c++ {
			if !f.derived && f.Name != weights.DecoderScore && pl.spreads[c] > 0 {
				columns = append(columns, c)
			}
		}
	}
	slices.SortStableFunc(columns, func(a, b int) int { return pl.support[b] - pl.support[a] })
	return columns[:min(len(columns), maxAxes)]
}

// sampleRows returns the columns of a few thousand hypotheses, each in units of its spread.
func (pl *plan) sampleRows(columns []int) (rows [][]float64) {
	const sampleSize = 4000
	stride := 1 + pl.hypotheses/sampleSize
	seen := 0
	for _, l := range pl.lists {
		for h := 1; h < l.size; h++ {
			seen++
			if seen%stride != 0 {
				continue
			}
			row := make([]float64, len(columns))
			for k, c := range columns {
				if values := l.column(c); values != nil {
					row[k] = float64(values[h]) / pl.spreads[c]
				}
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// trimmedLeastSquares fits the last column to the others, and returns the factors and the median error.
// It leaves out the rows that fit worst, since Moses' unprinted penalty swamps a few scores.
func trimmedLeastSquares(rows [][]float64) (factors []float64, misfit float64) {
	const rounds, outlierFactor = 5, 3
	width := len(rows[0]) - 1
	all := mat.NewDense(len(rows), width+1, slices.Concat(rows...))
	kept := mat.DenseCopyOf(all)
	var solution, residuals mat.VecDense
	for range rounds {
		var svd mat.SVD
		if width == 0 || !svd.Factorize(kept.Slice(0, len(rows), 0, width), mat.SVDThin) || svd.Rank(1e-6) == 0 {
			return nil, math.Inf(1)
		}
		svd.SolveVecTo(&solution, kept.ColView(width), svd.Rank(1e-6))
		residuals.MulVec(all.Slice(0, len(rows), 0, width), &solution)
		sizes := make([]float64, len(rows))
		for i, row := range rows {
			sizes[i] = math.Abs(residuals.AtVec(i) - row[width])
		}
		misfit = median(sizes)
		if len(rows) < 10*width { // too few to spare any
			break
		}
		kept.Copy(all)
		for i, size := range sizes {
			if size > outlierFactor*misfit+1e-6 {
				clear(kept.RawRowView(i))
			}
		}
	}
	return solution.RawVector().Data, misfit
}
