package report

import (
	"errors"
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

const expected = "expected the JSON of bleu, tune, nnlm-train --log, a scorer's --perplexity, " +
	"lm-mix --compare, or qe-score --labels"

// kinds tells each program's output by the fields that it always has. The first that fits is taken.
var kinds = []struct {
	fields []string
	add    func(r *Report, label string, o *object) error
}{
	{[]string{"id", "text", "qe_word_errors"}, (*Report).addDoubts},
	{[]string{"id", "text", "label"}, (*Report).addPrediction},
	{[]string{"id", "text"}, refuse("these records have no label; give hypotheses to --system, " +
		"and predictions as qe-score --labels --per-sentence writes them")},
	{[]string{"id", "metric"}, refuse("these are scores of single sentences; run bleu without --per-sentence")},
	{[]string{"speaker", "metric"}, refuse("these are scores of single speakers; run bleu without --per-speaker")},
	{[]string{"metric", "score", "depth"}, (*Report).addOracle},
	{[]string{"metric", "score"}, (*Report).addScore},
	{[]string{"member", "epoch", "perplexity_known"}, (*Report).addEpoch},
	{[]string{"words", "oov", "perplexity", "perplexity_known"}, (*Report).addPerplexity},
	{[]string{"weights", "influence", "objective", "before", "after"}, (*Report).addTuning},
	{[]string{"mae", "rmse"}, (*Report).addAccuracy},
	{[]string{"mcc", "f1_bad"}, (*Report).addWordAccuracy},
}

func refuse(message string) func(*Report, string, *object) error {
	return func(*Report, string, *object) error { return errors.New(message) }
}

// Read adds the contents of a file, named as [LABEL=]FILE.
func (r *Report) Read(argument string) error {
	label, path := cli.SplitLabel(argument)
	in, err := textio.Open(path)
	if err != nil {
		return err
	}
	defer in.Close()
	r.Files = append(r.Files, in.Name)
	empty := true
	err = eachObject(in, func(text string, line int) error {
		empty = false
		o := r.parse(text)
		if err := r.parser.Err(); err != nil {
			return textio.LineErrorf(in.Name, line+r.parser.Line()-1, "%w; %s", err, expected)
		}
		if err := r.add(label, o); err != nil {
			return in.Errorf("%w", err)
		}
		return nil
	})
	if err == nil && empty {
		return fmt.Errorf("%s is empty; %s", in.Name, expected)
	}
	return err
}

func (r *Report) parse(text string) *object {
	o := &object{Value: r.parser.Parse(text), source: text, parser: &r.parser}
	o.Check()
	return o
}

func (r *Report) add(label string, o *object) error {
	for _, kind := range kinds {
		if !slices.ContainsFunc(kind.fields, o.lacks) {
			return kind.add(r, label, o)
		}
	}
	return errors.New("these are not the fields of any result; " + expected)
}

func errRepeated(label, what string) error {
	return fmt.Errorf("%q already has %s; tell the files apart as LABEL=FILE", label, what)
}
