// Package qe estimates the quality of a translation without a reference.
//
// [Prepare] turns a parallel corpus into [Resources], with which an [Extractor]
// computes QuEst's features. [Train] fits a [Model] to labelled rows of those or
// any other features, and [Evaluate] measures its predictions.
package qe

import (
	"encoding/json"
	"io"
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/qe/internal/sections"
	"github.com/shortlist-mt/shortlist/pkg/qe/internal/svr"
)

// A Model predicts a label from a row of features. Its methods may be called
// from several goroutines at once.
type Model struct {
	inputs   []input
	function *svr.Function
	training Training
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
func (m *Model) Predict(row []float64) float64 {
	point := make([]float64, len(m.inputs))
	for k, in := range m.inputs {
		point[k] = in.standardize(row[k])
		if m.function.Gamma != svr.Linear {
			point[k] = max(-largest, min(point[k], largest)) // as far from every vector, but with a finite square
		}
	}
	return m.function.Value(point)
}

// Misfit says whether the values that many rows have for the kth of Columns are
// unlike those in training: nearly all missing, or nearly all far outside their range.
func (m *Model) Misfit(k int, values []float64) (missing, outlying bool) {
	const fewest = 5 // rows to judge by
	in, gaps, outliers := m.inputs[k], 0, 0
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

// The sections are a modelHeader in JSON, then the support vectors and their weights in float64.
var modelFormat = sections.Format{Kind: "model", Maker: "qe-train", Sections: []int{3, 3}}

type modelHeader struct {
	Training  Training `json:"training"`
	Inputs    []input  `json:"inputs"`
	Intercept float64  `json:"intercept"`
}

// Write writes the file that OpenModel reads.
func (m *Model) Write(w io.Writer) error {
	header, err := json.Marshal(modelHeader{m.training, m.inputs, m.function.Intercept})
	if err != nil {
		return err
	}
	return modelFormat.Write(w, header, mapped.Bytes(m.function.Vectors.Data()), mapped.Bytes(m.function.Weights))
}

// OpenModel reads a model from a file.
func OpenModel(path string) (*Model, error) {
	file, err := mapped.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	m, err := loadModel(file.Data)
	if err != nil {
		return nil, textio.FileError(path, err)
	}
	return m, nil
}

func loadModel(data []byte) (*Model, error) {
	parts, err := modelFormat.Split(data)
	if err != nil {
		return nil, err
	}
	var header modelHeader
	if json.Unmarshal(parts[0], &header) != nil || len(header.Inputs) == 0 || header.Training.Gamma < 0 ||
		slices.ContainsFunc(header.Inputs, input.invalid) {
		return nil, modelFormat.Damaged("its header makes no sense")
	}
	vectors, weights := slices.Clone(mapped.View[float64](parts[1])), slices.Clone(mapped.View[float64](parts[2]))
	if len(vectors) != len(weights)*len(header.Inputs) || slices.ContainsFunc(vectors, outOfRange) || slices.ContainsFunc(weights, outOfRange) {
		return nil, modelFormat.Damaged("its support vectors make no sense")
	}
	function := &svr.Function{
		Gamma: header.Training.Gamma, Vectors: svr.NewPoints(vectors, len(header.Inputs)), Weights: weights, Intercept: header.Intercept,
	}
	return &Model{inputs: header.Inputs, function: function, training: header.Training}, nil
}

// largest bounds every number in training and in a model, so that their products stay finite.
const largest = 1e100

func outOfRange(x float64) bool { return !(math.Abs(x) <= largest) }
