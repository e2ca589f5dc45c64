package scoring

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/dataset"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// rounded keeps seven digits, which is more than the solver knows.
func rounded(x float64) record.Number {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 7, 64), 64)
	return record.NewNumber(x)
}

func appendNumber(out []byte, _ dataset.Row, e estimate) ([]byte, error) {
	return append(rounded(e.value).Append(out), '\n'), nil
}

type recordFormat struct {
	name     string
	labelled bool
}

func (f recordFormat) append(out []byte, row dataset.Row, e estimate) ([]byte, error) {
	r := row.Record
	if r.Feature(f.name) != nil {
		return nil, fmt.Errorf("the feature %s is already there; choose another with --name", f.name)
	}
	r.AddFeature(f.name, rounded(e.value))
	if e.interval != nil {
		r.SetOtherField(casing.Lower(f.name)+"_interval", arrayOf(e.interval))
	}
	if e.words != nil {
		r.SetOtherField("qe_word_errors", arrayOf(e.words))
	} else if f.labelled {
		r.SetOtherField("label", record.NewNumber(row.Label).String())
	}
	return r.AppendJSON(out), nil
}

// arrayOf keeps four digits, which is all that an interval or a word's probability deserves.
func arrayOf(values []float64) string {
	var numbers []string
	for _, value := range values {
		numbers = append(numbers, strconv.FormatFloat(value, 'g', 4, 64))
	}
	return "[" + strings.Join(numbers, ",") + "]"
}

// WriteNumbers writes one prediction a line.
func (p *Predictor) WriteNumbers(w io.Writer) error { return p.write(w, appendNumber) }

// WriteRecords writes the records, with their predictions as the named feature and with any labels.
func (p *Predictor) WriteRecords(w io.Writer, name string) error {
	p.in.Loop().WritesRecords = len(p.in.Columns) == 0 && !p.in.Labelled()
	return p.write(w, recordFormat{name, p.in.Labelled()}.append)
}

// A format appends what is written for a row.
type format func(out []byte, row dataset.Row, e estimate) ([]byte, error)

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
		e, err := p.predict(row, parser)
		if err == nil {
			b.Out, err = f(b.Out, row, e)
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
	err := p.each(func(row dataset.Row, e estimate) (err error) {
		out, err = f(out, row, e)
		return err
	})
	if err == nil {
		_, err = w.Write(out)
	}
	return err
}
