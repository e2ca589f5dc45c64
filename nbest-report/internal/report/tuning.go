package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// A tuning is a file that tune wrote.
type tuning struct {
	Objective, Method string
	Before, After     float64
	Sentences         int
	Influence         map[string]float64
	CrossValidated    *struct {
		Difference float64
		Interval   []float64
	} `json:"cross_validated"`

	Features []feature `json:"-"` // the most influential first
	Omitted  int       `json:"-"`
}

type feature struct {
	weights.Weight
	Influence float64
	Bar       float64 // its influence as a share of the greatest
}

func (r *Report) addTuning(label string, object []byte) error {
	const mostFeatures = 30 // sparse ones can run to thousands
	t := r.Tunings.of(label)
	if t.Features != nil {
		return errRepeated(label, "weights")
	}
	if err := json.Unmarshal(object, t); err != nil {
		return err
	}
	if t.CrossValidated != nil && len(t.CrossValidated.Interval) != 2 {
		return errors.New("cross_validated needs an interval of two numbers, as tune writes it")
	}
	tuned, err := weights.Read(bytes.NewReader(object), "weights")
	if err != nil {
		return err
	}
	for _, w := range tuned {
		if share := t.Influence[w.Name]; share < 0 || share > 1 {
			return fmt.Errorf("the influence of %s must be from 0 to 1, as tune writes it", w.Name)
		}
		t.Features = append(t.Features, feature{Weight: w, Influence: t.Influence[w.Name]})
	}
	slices.SortStableFunc(t.Features, func(a, b feature) int { return cmp.Compare(b.Influence, a.Influence) })
	t.Omitted = max(0, len(t.Features)-mostFeatures)
	t.Features = t.Features[:len(t.Features)-t.Omitted]
	for i, f := range t.Features {
		if f.Influence > 0 {
			t.Features[i].Bar = f.Influence / t.Features[0].Influence
		}
	}
	return nil
}
