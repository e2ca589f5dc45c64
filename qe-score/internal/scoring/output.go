package scoring

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/shortlist-mt/shortlist/internal/app/dataset"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// rounded keeps seven digits, which is more than the solver knows.
func rounded(x float64) record.Number {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 7, 64), 64)
	return record.NewNumber(x)
}

func appendNumber(out []byte, _ dataset.Row, prediction float64) ([]byte, error) {
	return append(rounded(prediction).Append(out), '\n'), nil
}

type recordFormat struct {
	name     string
	labelled bool
}

func (f recordFormat) append(out []byte, row dataset.Row, prediction float64) ([]byte, error) {
	r := row.Record
	if r.Feature(f.name) != nil {
		return nil, fmt.Errorf("the feature %s is already there; choose another with --name", f.name)
	}
	r.AddFeature(f.name, rounded(prediction))
	if f.labelled {
		r.Other = slices.DeleteFunc(r.Other, func(field record.Field) bool { return field.Name == "label" })
		r.Other = append(r.Other, record.Field{Name: "label", JSON: record.NewNumber(row.Label).String()})
	}
	return r.AppendJSON(out), nil
}

// WriteNumbers writes one prediction a line.
func (p *Predictor) WriteNumbers(w io.Writer) error { return p.write(w, appendNumber) }

// WriteRecords writes the records, with their predictions as the named feature and with any labels.
func (p *Predictor) WriteRecords(w io.Writer, name string) error {
	p.in.Loop().WritesRecords = len(p.in.Columns) == 0 && !p.in.Labelled()
	return p.write(w, recordFormat{name, p.in.Labelled()}.append)
}

// A format appends what is written for a row.
type format func(out []byte, row dataset.Row, prediction float64) ([]byte, error)

// write predicts on every core, unless there are tables or labels to join.
func (p *Predictor) write(w io.Writer, f format) error {
	if len(p.in.Columns) > 0 || p.in.Labelled() {
		return p.writeJoined(w, f)
	}
	return p.in.Loop().Run(func() filter.Stage {
		var parser jsontext.Parser
		work := func(b *filter.Batch) error { return p.predictBatch(b, &parser, f) }
		return filter.Stage{Work: work, Collect: p.checkText}
	})
}

func (p *Predictor) predictBatch(b *filter.Batch, parser *jsontext.Parser, f format) error {
	for i := range b.Records {
		row := dataset.Row{Record: &b.Records[i]}
		prediction, err := p.predict(row, parser)
		if err == nil {
			b.Out, err = f(b.Out, row, prediction)
		}
		if err != nil {
			return b.Errorf(i, "%w", err)
		}
	}
	return nil
}

// writeJoined holds its output back until the counts have shown that the rows belong together.
func (p *Predictor) writeJoined(w io.Writer, f format) error {
	var out []byte
	err := p.each(func(row dataset.Row, prediction float64) (err error) {
		out, err = f(out, row, prediction)
		return err
	})
	if err == nil {
		_, err = w.Write(out)
	}
	return err
}
