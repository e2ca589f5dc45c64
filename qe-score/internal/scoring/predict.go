// Package scoring is the work of qe-score.
package scoring

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/app/dataset"
	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/pkg/qe"
)

// A Predictor applies a model to the input's rows.
type Predictor struct {
	in      *dataset.Input
	model   *qe.Model
	columns []qe.Column
	cells   [][]float64 // for each column, its values in the tables, or nil if it is on the records

	origin qe.Origin // that the records must share
	sample dataset.Sample

	confidence float64 // of the intervals, or 0 for none
}

// An estimate is what a model says of a row.
type estimate struct {
	value    float64   // from a model of words, the mean of words
	interval []float64 // from and to, or nil
	words    []float64 // the probability that each is wrong, or nil
}

// Allowances let through input that is unlike a model's training data.
type Allowances struct {
	Unlike   bool // resources or tokenisation
	Missing  bool // columns
	Outlying bool // columns
}

const onRecord = -1

// NewPredictor finds the model's columns in the input.
func NewPredictor(in *dataset.Input, model *qe.Model, allow Allowances, confidence float64) (*Predictor, error) {
	p := &Predictor{in: in, model: model, columns: model.Columns(), confidence: confidence}
	if !allow.Unlike {
		p.origin = model.Training().Origin
	}
	p.cells = make([][]float64, len(p.columns))
	var used []dataset.Column
	var values [][]float64
	for k, wanted := range p.columns {
		place, err := locate(in, wanted)
		if err != nil {
			return nil, err
		}
		if place == onRecord {
			continue
		}
		if err := p.takeColumn(k, in.Columns[place], allow); err != nil {
			return nil, err
		}
		used = append(used, in.Columns[place])
		values = append(values, p.cells[k])
	}
	in.WarnOfGaps(used, values)
	return p, nil
}

// takeColumn reads a table's column as the model's kth.
func (p *Predictor) takeColumn(k int, c dataset.Column, allow Allowances) (err error) {
	p.cells[k], err = c.Values()
	if err != nil {
		return err
	}
	missing, outlying := p.model.Misfit(k, p.cells[k])
	switch {
	case missing && !allow.Missing:
		return fmt.Errorf("%s: %s had values in training, and is empty here in all rows or nearly all; "+
			"fill it in, or give --allow-missing to use its training mean", c.File(), c.Label())
	case outlying && !allow.Outlying:
		return fmt.Errorf("%s: in nearly every row, %s lies far outside the training values; "+
			"make both tables with the same tool, or give --allow-outlying to score it regardless",
			c.File(), c.Label())
	}
	return nil
}

// locate matches a column by its name, or by its place where either side has no names.
func locate(in *dataset.Input, wanted qe.Column) (int, error) {
	name := wanted.String()
	named := slices.IndexFunc(in.Columns, func(c dataset.Column) bool { return c.Name == name })
	if named < 0 {
		named = slices.IndexFunc(in.Columns, func(c dataset.Column) bool { return strings.EqualFold(c.Name, name) })
	}
	switch {
	case !wanted.Table && in.HasRecords():
		return onRecord, nil
	case named >= 0:
		return named, nil
	case wanted.Table && wanted.Count == len(in.Columns) && (wanted.Name == "" || in.Columns[wanted.Index].Name == ""):
		return wanted.Index, nil
	case wanted.Name != "" && in.HasRecords():
		return onRecord, nil
	case wanted.Table && len(in.Columns) == 0:
		return 0, fmt.Errorf("the model was trained on a table of %d columns; name one like it with --table",
			wanted.Count)
	case wanted.Table && wanted.Count != len(in.Columns):
		return 0, fmt.Errorf("%s: the model was trained on a table of %d columns, but there are %d here",
			in.Columns[0].File(), wanted.Count, len(in.Columns))
	}
	return 0, fmt.Errorf("%s: the model needs %s, and the first line has no such heading; "+
		"add it, remove any title, or name records that have the feature", in.Columns[0].File(), wanted)
}

func (p *Predictor) predict(row dataset.Row, parser *jsontext.Parser) (e estimate, err error) {
	if err := p.checkResources(row.Record, parser); err != nil {
		return e, err
	}
	values := make([]float64, len(p.columns))
	for k, cells := range p.cells {
		if cells != nil {
			values[k] = cells[row.Number]
			continue
		}
		value, err := p.columns[k].Value(row.Record)
		if err != nil {
			return e, err
		}
		values[k] = value
	}
	if p.in.Words {
		e.words, err = p.model.PredictWords(values, row.Record)
		e.value = floats.Sum(e.words) / float64(max(len(e.words), 1))
		return e, err
	}
	e.value = p.model.Predict(values)
	if p.confidence > 0 {
		low, high := p.model.Interval(e.value, p.confidence)
		e.interval = []float64{low, high}
	}
	if math.IsNaN(e.value) || math.IsInf(e.value, 0) {
		return e, errors.New("the prediction is not finite; are these features on the scale of the training data?")
	}
	return e, nil
}

// each visits the rows in order, with their predictions.
func (p *Predictor) each(visit func(row dataset.Row, e estimate) error) error {
	var parser jsontext.Parser
	err := p.in.Each(func(row dataset.Row) error {
		if row.StartList {
			p.sample.Add(row.Record)
		}
		e, err := p.predict(row, &parser)
		if err != nil {
			return err
		}
		return visit(row, e)
	})
	return cmp.Or(err, p.checkSample())
}
