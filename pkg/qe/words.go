package qe

import (
	"errors"
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/pkg/qe/internal/logistic"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A WordExample is a translation with a label for each word.
type WordExample struct {
	Record record.Record
	Bad    []bool
}

// WordTraining says how a model of words was made.
type WordTraining struct {
	Evidence  Evidence `json:"evidence"`
	Words     int      `json:"words"`
	Threshold float64  `json:"threshold"` // a word is taken for wrong from this probability up
	MCC       float64  `json:"mcc"`       // at that threshold, in cross-validation
}

// trainWords fits logistic regression to the rows' columns, and to all that the first record says of each word.
func trainWords(examples Examples, foldCount int) (*Model, error) {
	words := examples.Words
	inputs, err := standardizeColumns(examples)
	if err != nil {
		return nil, err
	}
	folds, err := foldsOf(len(words), examples.ListStarts, foldCount)
	if err != nil {
		return nil, err
	}
	training := &WordTraining{Evidence: evidenceIn(&words[0].Record)}
	m := &Model{inputs: inputs, training: Training{Rows: len(words), Folds: len(folds), Converged: true, Words: training}}
	var cases []logistic.Case
	var bad []bool
	casesOf := make([][]int, len(words))
	for row := range words {
		own, err := m.wordCases(pointOf(inputs, row), &words[row].Record)
		if err != nil {
			return nil, fmt.Errorf("record %d: %w", row+1, err)
		}
		for i := range own {
			casesOf[row] = append(casesOf[row], len(cases)+i)
		}
		cases = append(cases, own...)
		bad = append(bad, words[row].Bad...)
	}
	if !slices.Contains(bad, true) || !slices.Contains(bad, false) {
		return nil, errors.New("no two words' labels differ, so there is nothing to learn")
	}

	const mostTraitWeights = 1 << 21
	size := len(cases[0].Shared) + len(cases[0].Own) + min(8*len(cases), mostTraitWeights)
	heldOut := make([]float64, len(cases))
	parallel.For(len(folds), func(f int) {
		weights := logistic.Fit(cases, bad, slices.Concat(pick(casesOf, folds[f].Training)...), size)
		for _, i := range slices.Concat(pick(casesOf, folds[f].HeldOut)...) {
			heldOut[i] = weights.Probability(cases[i])
		}
	})
	m.wordWeights = logistic.Fit(cases, bad, slices.Concat(casesOf...), size)
	training.Words = len(cases)
	training.Threshold, training.MCC = BestThreshold(heldOut, bad)
	m.training.Origin = examples.Origin.concerning(m.Columns())
	return m, nil
}

func (m *Model) wordCases(point []float64, r *record.Record) ([]logistic.Case, error) {
	view, err := m.training.Words.Evidence.view(r)
	if err != nil {
		return nil, err
	}
	return view.cases(point), nil
}

// PredictWords returns the probability that each word of a record is wrong. The row is as for
// Predict, and the model one of words, whose Training has Words.
func (m *Model) PredictWords(row []float64, r *record.Record) ([]float64, error) {
	cases, err := m.wordCases(m.standardized(row), r)
	probabilities := make([]float64, len(cases))
	for i, c := range cases {
		if len(m.wordWeights) <= len(c.Shared)+len(c.Own) {
			return nil, modelFormat.Damaged("it has too few weights")
		}
		probabilities[i] = m.wordWeights.Probability(c)
	}
	return probabilities, err
}
