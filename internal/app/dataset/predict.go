package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/pkg/qe"
)

// A Predictor applies a model to the input's rows.
type Predictor struct {
	in      *Input
	model   *qe.Model
	columns []qe.Column
	cells   [][]float64 // for each column, its values in the tables, or nil if it is on the records

	origin qe.Origin // that the records must share
	sample sample
}

// Allowances let through input that is unlike a model's training data.
type Allowances struct {
	Unlike   bool // resources or tokenisation
	Missing  bool // columns
	Outlying bool // columns
}

const onRecord = -1

// Predictor finds the model's columns in the input.
func (in *Input) Predictor(model *qe.Model, allow Allowances) (*Predictor, error) {
	p := &Predictor{in: in, model: model, columns: model.Columns()}
	if !allow.Unlike {
		p.origin = model.Training().Origin
	}
	p.cells = make([][]float64, len(p.columns))
	var used []column
	var values [][]float64
	for k, wanted := range p.columns {
		place, err := in.locate(wanted)
		if err != nil {
			return nil, err
		}
		if place == onRecord {
			continue
		}
		if err := p.takeColumn(k, in.columns[place], allow); err != nil {
			return nil, err
		}
		used, values = append(used, in.columns[place]), append(values, p.cells[k])
	}
	in.warnOfGaps(used, values)
	return p, nil
}

// takeColumn reads a table's column as the model's kth.
func (p *Predictor) takeColumn(k int, c column, allow Allowances) (err error) {
	if p.cells[k], err = c.table.Column(c.place); err != nil {
		return err
	}
	name := fmt.Sprint("column ", c.place+1)
	if c.Name != "" {
		name += fmt.Sprintf(" (%.40s)", c.Name)
	}
	missing, outlying := p.model.Misfit(k, p.cells[k])
	switch {
	case missing && !allow.Missing:
		return fmt.Errorf("%s: %s had values in training, and is empty here in all rows or nearly all; "+
			"fill it in, or give --allow-missing to use its training mean", c.table.File, name)
	case outlying && !allow.Outlying:
		return fmt.Errorf("%s: in nearly every row, %s lies far outside the training values; "+
			"make both tables with the same tool, or give --allow-outlying to score it regardless", c.table.File, name)
	}
	return nil
}

// locate matches a column by its name, or by its place where either side has no names.
func (in *Input) locate(wanted qe.Column) (int, error) {
	named := slices.IndexFunc(in.columns, func(c column) bool { return c.Name == wanted.String() })
	if named < 0 {
		named = slices.IndexFunc(in.columns, func(c column) bool { return strings.EqualFold(c.Name, wanted.String()) })
	}
	switch {
	case !wanted.Table && in.hasRecords():
		return onRecord, nil
	case named >= 0:
		return named, nil
	case wanted.Table && wanted.Count == len(in.columns) && (wanted.Name == "" || in.columns[wanted.Index].Name == ""):
		return wanted.Index, nil
	case wanted.Name != "" && in.hasRecords():
		return onRecord, nil
	case wanted.Table && len(in.columns) == 0:
		return 0, fmt.Errorf("the model was trained on a table of %d columns; name one like it with --table",
			wanted.Count)
	case wanted.Table && wanted.Count != len(in.columns):
		return 0, fmt.Errorf("%s: the model was trained on a table of %d columns, but there are %d here",
			in.tables[0].File, wanted.Count, len(in.columns))
	}
	return 0, fmt.Errorf("%s: the model needs %s, and the first line has no such heading; "+
		"add it, remove any title, or name records that have the feature", in.tables[0].File, wanted)
}

func (p *Predictor) predict(row Row) (float64, error) {
	if err := checkResources(row.Record, p.origin); err != nil {
		return 0, err
	}
	values := make([]float64, len(p.columns))
	for k, cells := range p.cells {
		var err error
		if cells != nil {
			values[k] = cells[row.Number]
		} else if values[k], err = p.columns[k].Value(row.Record); err != nil {
			return 0, err
		}
	}
	prediction := p.model.Predict(values)
	if math.IsNaN(prediction) || math.IsInf(prediction, 0) {
		return 0, errors.New("the prediction is not finite; are these features on the scale of the training data?")
	}
	return prediction, nil
}

// Each visits the rows in order, with their predictions.
func (p *Predictor) Each(visit func(row Row, prediction float64) error) error {
	err := p.in.Each(func(row Row) error {
		if row.StartList {
			p.sample.add(row.Record)
		}
		prediction, err := p.predict(row)
		if err != nil {
			return err
		}
		return visit(row, prediction)
	})
	return cmp.Or(err, p.sample.check(p.origin))
}

// Write writes what format appends for each row. Records that need no joining are predicted on every core.
func (p *Predictor) Write(format func(out []byte, row Row, prediction float64) ([]byte, error)) error {
	if len(p.in.tables) > 0 || p.in.Labelled() {
		return p.writeJoined(format)
	}
	work := func(b *filter.Batch) error {
		for i := range b.Records {
			row := Row{Record: &b.Records[i]}
			prediction, err := p.predict(row)
			if err == nil {
				b.Out, err = format(b.Out, row, prediction)
			}
			if err != nil {
				return b.Errorf(i, "%w", err)
			}
		}
		return nil
	}
	return p.in.references.Loop().Run(func() filter.Stage { return filter.Stage{Work: work, Collect: p.checkText} })
}

func (p *Predictor) checkText(b *filter.Batch) error {
	if len(p.sample.targets) == signs.SampleSize {
		return nil
	}
	for _, list := range b.Lists() {
		p.sample.add(&list[0])
	}
	return p.sample.check(p.origin)
}

// writeJoined holds its output back until the counts have shown that the rows belong together.
func (p *Predictor) writeJoined(format func([]byte, Row, float64) ([]byte, error)) error {
	var out []byte
	err := p.Each(func(row Row, prediction float64) (err error) {
		out, err = format(out, row, prediction)
		return err
	})
	if err == nil {
		_, err = p.in.cmd.Out.Write(out)
	}
	return err
}
