// Package scoring says what pipe-score asks about each hypothesis, and where the answer goes.
package scoring

import (
	"errors"
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/pkg/metric"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A Task scores each record, as an [outside.Task].
type Task struct {
	Name       string
	WithSource bool
	References *testset.Lookup // nil unless the score is a metric
}

// CheckName returns an error if the score could not be used under its name.
func (t *Task) CheckName() error {
	if t.References != nil {
		return metric.CheckStoredName(t.Name)
	}
	if t.Name == "" {
		return errors.New("it must not be empty")
	}
	return nil
}

// Ask asks once about each record or, for a metric, once for each reference.
func (t *Task) Ask(list *nbest.List, ask func(i int, fields ...string)) (err error) {
	var references []string
	if t.References != nil {
		references, err = t.References.Of(list)
		if err != nil {
			return err
		}
	}
	for i := range list.Records {
		r := &list.Records[i]
		if err := t.check(r); err != nil {
			return list.Errorf(i, "%w", err)
		}
		fields := []string{r.Text}
		if t.WithSource {
			fields = []string{r.Source, r.Text}
		}
		if t.References == nil {
			ask(i, fields...)
		}
		for _, reference := range references {
			ask(i, append(fields, reference)...)
		}
	}
	return nil
}

// check finds what is wrong with a record before the command's time is spent.
func (t *Task) check(r *record.Record) error {
	switch {
	case t.WithSource && !r.HasSource:
		return errors.New("the record has no source; add it with nbest-read --source")
	case r.Feature(t.Name) != nil:
		return fmt.Errorf("the feature %s is already there; choose another with --name", t.Name)
	case r.Metric(t.Name).IsSet():
		return fmt.Errorf("the metric %s is already there; choose another with --name", t.Name)
	case t.References != nil:
		trial := r.Clone()
		return trial.AddMetric(t.Name, record.NewNumber(0))
	}
	return nil
}

// Done makes sure that the references were those of the input.
func (t *Task) Done() error {
	if t.References == nil {
		return nil
	}
	return t.References.CheckEnd()
}

// Append appends the records, each with the mean of its answers.
func (t *Task) Append(dst []byte, list *nbest.List, answers [][]float64) ([]byte, error) {
	for i := range list.Records {
		r := &list.Records[i]
		mean := 0.0
		for _, answer := range answers[i] {
			mean += answer / float64(len(answers[i]))
		}
		if t.References == nil {
			r.AddFeature(t.Name, record.NewNumber(mean))
		} else if err := r.AddMetric(t.Name, record.NewNumber(mean)); err != nil {
			return nil, list.Errorf(i, "%w", err)
		}
		dst = r.AppendJSON(dst)
	}
	return dst, nil
}
