package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// A tuning is a file that tune wrote.
type tuning struct {
	Objective      string
	Before, After  float64
	Sentences      int
	CrossValidated *validation // or nil

	Features []feature // the most influential first
	Omitted  int
}

type validation struct {
	Difference float64
	Interval   []float64
}

type feature struct {
	weights.Weight
	Influence float64
	Bar       float64 // its influence as a share of the greatest
}

func (r *Report) addTuning(label string, o *object) error {
	if r.Tunings.has(label) {
		return errRepeated(label, "weights")
	}
	t := tuning{
		Objective: o.text("objective"),
		Before:    o.number("before"),
		After:     o.number("after"),
		Sentences: o.count("sentences"),
	}
	validated := o.field("cross_validated")
	if validated.Present() {
		t.CrossValidated = &validation{validated.Field("difference").Float(), numbers(validated.Field("interval"))}
	}
	influence := map[string]float64{}
	o.field("influence").EachField(func(name string, share jsontext.Value) { influence[name] = share.Float() })
	if err := o.err(); err != nil {
		return err
	}
	if t.CrossValidated != nil && len(t.CrossValidated.Interval) != 2 {
		return errors.New("cross_validated needs an interval of two numbers, as tune writes it")
	}
	tuned, err := weights.Read(strings.NewReader(o.source), "weights")
	if err != nil {
		return err
	}
	for _, w := range tuned {
		share := influence[w.Name]
		if share < 0 || share > 1 {
			return fmt.Errorf("the influence of %s must be from 0 to 1, as tune writes it", w.Name)
		}
		t.Features = append(t.Features, feature{Weight: w, Influence: share})
	}
	t.rankFeatures()
	*r.Tunings.of(label) = t
	return nil
}

func (t *tuning) rankFeatures() {
	const mostFeatures = 30 // sparse ones can run to thousands
	slices.SortStableFunc(t.Features, func(a, b feature) int { return cmp.Compare(b.Influence, a.Influence) })
	t.Omitted = max(0, len(t.Features)-mostFeatures)
	t.Features = t.Features[:len(t.Features)-t.Omitted]
	for i, f := range t.Features {
		if f.Influence > 0 {
			t.Features[i].Bar = f.Influence / t.Features[0].Influence
		}
	}
}
