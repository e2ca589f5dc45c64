// Package qe estimates the quality of a translation without a reference.
//
// [Prepare] turns a parallel corpus into [Resources], with which an [Extractor]
// computes QuEst's features. [Train] fits a [Model] to labelled rows of those or
// any other features, and [Evaluate] measures its predictions.
package qe

import (
	"math"

	"github.com/shortlist-mt/shortlist/pkg/qe/internal/logistic"
	"github.com/shortlist-mt/shortlist/pkg/qe/internal/svr"
)

// A Model predicts a label from a row of features. Its methods may be called
// from several goroutines at once.
type Model struct {
	inputs   []input
	training Training

	function    *svr.Function // of a model of sentences
	bands       []band
	wordWeights logistic.Weights // of a model of words
}

// Training says how a model was made.
type Training struct {
	Rows    int     `json:"rows"`
	Cost    float64 `json:"cost"`
	Gamma   float64 `json:"gamma"` // 0 for the linear kernel
	Epsilon float64 `json:"epsilon"`

	// Folds is 0 if there was nothing to choose. Otherwise MAE is the error of
	// the chosen settings in cross-validation.
	Folds int     `json:"folds"`
	MAE   float64 `json:"mae"`

	// Ranking lists columns from the most useful down, if they were selected.
	// The model's are the first of them.
	Ranking []Column `json:"ranking,omitempty"`

	Origin Origin `json:"origin"`

	Landmarks int           `json:"landmarks,omitempty"` // of the kernel's approximation, for over ExactRows
	Words     *WordTraining `json:"words,omitempty"`     // nil unless the model is one of words

	// Converged is false if the solver gave up before it reached the optimum.
	Converged bool `json:"converged"`
}

// An Origin says how the features of the training rows were made.
// What is unknown, or of no concern to the model, is empty.
type Origin struct {
	Resources string `json:"resources,omitempty"` // their ID

	// These are "tokenised" or "untokenised".
	Source string `json:"source,omitempty"`
	Target string `json:"target,omitempty"`
}

// Training returns the settings that the model was trained with.
func (m *Model) Training() Training { return m.training }

// Columns returns what Predict needs: the training columns that varied and, if there was a selection, were kept.
func (m *Model) Columns() []Column { return columnsOf(m.inputs) }

// Predict returns the label expected of a row, which has a value for each of
// Columns. NaN marks a missing value, and stands for the training mean.
// The result is not finite if the row is too large for the linear kernel.
// A model of words has PredictWords instead.
func (m *Model) Predict(row []float64) float64 {
	point := m.standardized(row)
	for k := range point {
		if m.function.Gamma != svr.Linear {
			point[k] = max(-largest, min(point[k], largest)) // as far from every vector, but with a finite square
		}
	}
	return m.function.Value(point)
}

func (m *Model) standardized(row []float64) []float64 {
	point := make([]float64, len(m.inputs))
	for k, in := range m.inputs {
		point[k] = in.standardize(row[k])
	}
	return point
}

// Misfit says whether the values that many rows have for the kth of Columns are
// unlike those in training: nearly all missing, or nearly all far outside their range.
func (m *Model) Misfit(k int, values []float64) (missing, outlying bool) {
	const fewest = 5 // rows to judge by
	in := m.inputs[k]
	gaps, outliers := 0, 0
	for _, value := range values {
		if math.IsNaN(value) {
			gaps++
		} else if in.isOutlying(value) {
			outliers++
		}
	}
	nearlyAll := func(part, all int) bool { return all >= fewest && 10*part >= 9*all }
	missing = nearlyAll(gaps, len(values)) && in.Missing < 0.1 || gaps > 1 && gaps == len(values) && in.Missing == 0
	return missing, nearlyAll(outliers, len(values)-gaps)
}

// largest bounds every number in training and in a model, so that their products stay finite.
const largest = 1e100

func outOfRange(x float64) bool { return !(math.Abs(x) <= largest) }
