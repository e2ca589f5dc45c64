package qe

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/shortlist-mt/shortlist/pkg/qe/internal/svr"
)

// Examples are labelled rows, each with a value for every column. NaN marks a missing value.
type Examples struct {
	Columns []Column
	Rows    [][]float64
	Labels  []float64

	// ListStarts, if not nil, has the index of the first row of each N-best
	// list, rising from 0. Cross-validation never splits a list.
	ListStarts []int

	// Words, if not nil, has an example for each row, and takes the place of Labels.
	Words []WordExample

	Origin Origin // for the model to keep
}

func (e Examples) validate() error {
	switch {
	case len(e.Rows) != len(e.Labels):
		return fmt.Errorf("there are %d rows but %d labels", len(e.Rows), len(e.Labels))
	case slices.ContainsFunc(e.Rows, func(row []float64) bool { return len(row) != len(e.Columns) }):
		return fmt.Errorf("every row must have a value for each of the %d columns", len(e.Columns))
	case slices.ContainsFunc(e.Labels, outOfRange):
		return errors.New("a label is over 1e100 in size, or is not a number")
	case !varies(e.Labels):
		return errors.New("no two labels differ, so there is nothing to learn")
	}
	for i, start := range e.ListStarts {
		if i == 0 && start != 0 || i > 0 && start <= e.ListStarts[i-1] || start >= len(e.Rows) {
			return errors.New("the starts of the lists must rise from 0, and stay within the rows")
		}
	}
	return nil
}

// A trainer holds what the steps of one training share.
type trainer struct {
	Options
	problem svr.Problem
	folds   []svr.Fold

	mu   sync.Mutex
	fits int
}

// Train fits epsilon support vector regression to standardised columns, with the
// settings that give the least mean absolute error in cross-validation. It uses
// GOMAXPROCS threads, and gives the same model with any number. Examples of words get a model of words.
func Train(examples Examples, options Options) (*Model, error) {
	if examples.Words != nil {
		return trainWords(examples, cmp.Or(options.Folds, defaultFolds))
	}
	if err := cmp.Or(options.Validate(), examples.validate()); err != nil {
		return nil, err
	}
	inputs, err := standardizeColumns(examples)
	if err != nil {
		return nil, err
	}
	if len(inputs) == 0 {
		return nil, errors.New("no feature varies from row to row, so there is nothing to learn from")
	}
	problem := svr.Problem{Labels: examples.Labels, CacheBytes: cmp.Or(options.CacheBytes, 512<<20)}
	t := &trainer{Options: options, problem: problem}
	m := &Model{inputs: inputs, training: Training{Rows: len(examples.Rows)}}
	if m.training.Rows > ExactRows {
		err = t.approximate(m, examples.ListStarts)
	} else if err = t.choose(m, examples.ListStarts); err == nil {
		m.function, m.training.Converged = problem.Fit(pointsOf(m.inputs), m.training.settings())
	}
	if err != nil {
		return nil, err
	}
	numbers := [][]float64{m.function.Weights, m.function.Vectors.Data(), {m.function.Intercept, m.training.MAE}}
	if slices.ContainsFunc(slices.Concat(numbers...), outOfRange) {
		return nil, errors.New("the model's numbers are too large; scale the labels down, or lower the cost")
	}
	m.training.Origin = examples.Origin.concerning(m.Columns())
	return m, nil
}

// ExactRows is the most rows that are fitted exactly. The time for that grows with their square or faster.
const ExactRows = 12_000

// approximate chooses on a sample of the rows, and then fits them all with an approximate kernel.
func (t *trainer) approximate(m *Model, listStarts []int) error {
	const sampleRows, landmarks = 6000, 1023
	whole, inputs := t.problem, m.inputs
	rows, starts := sample(len(whole.Labels), sampleRows, listStarts)
	t.problem.Labels = pick(whole.Labels, rows)
	if !varies(t.problem.Labels) {
		return errors.New("nearly all the labels are equal, so there is nothing to learn")
	}
	m.inputs = slices.Clone(inputs)
	for k := range m.inputs {
		m.inputs[k].values = pick(inputs[k].values, rows)
	}
	if err := t.choose(m, starts); err != nil {
		return err
	}
	for k, kept := range m.inputs {
		m.inputs[k] = inputs[slices.IndexFunc(inputs, func(in input) bool { return in.Column == kept.Column })]
	}
	m.function, m.training.Converged = whole.Approximate(pointsOf(m.inputs), m.training.settings(), landmarks)
	m.training.Landmarks = m.function.Vectors.Len()
	return nil
}

func (t Training) settings() svr.Settings {
	return svr.Settings{Cost: t.Cost, Gamma: t.Gamma, Epsilon: t.Epsilon}
}

// concerning returns as much of the origin as the columns depend on.
func (o Origin) concerning(columns []Column) Origin {
	if !slices.ContainsFunc(columns, Column.FromResources) {
		o.Resources = ""
	}
	if !slices.ContainsFunc(columns, Column.countsWords) {
		o.Source, o.Target = "", ""
	}
	return o
}

// choose settles the model's inputs and settings.
func (t *trainer) choose(m *Model, listStarts []int) (err error) {
	best := svr.Trial{Settings: t.centre(len(m.inputs))}
	selecting := t.Select || t.Keep > 0
	if selecting || t.grid(len(m.inputs)).Size() > 1 {
		t.folds, err = foldsOf(len(t.problem.Labels), listStarts, cmp.Or(t.Folds, defaultFolds))
		if err != nil {
			return err
		}
		if selecting {
			m.inputs, m.training.Ranking = t.selectInputs(m.inputs)
		} else {
			points := pointsOf(m.inputs)
			for f := range t.folds {
				t.folds[f].Points = points
			}
		}
		best = t.search(t.grid(len(m.inputs)))
	}
	m.training.Cost, m.training.Gamma, m.training.Epsilon = best.Cost, best.Gamma, best.Epsilon
	m.training.Folds, m.training.MAE = len(t.folds), best.MAE
	m.bands = bandsOf(t.problem.Labels, best.Errors)
	return nil
}
