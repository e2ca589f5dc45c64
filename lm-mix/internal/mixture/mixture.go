package mixture

import (
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/app/scorer"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A mixer mixes one record after another.
type mixer struct {
	columns
	weights []float64
}

// newMixer leaves out the models of weight 0, which records then need not have.
func newMixer(weights Weights) *mixer {
	names := slices.DeleteFunc(weights.names(), func(name string) bool { return weights[name] == 0 })
	m := &mixer{columns: newColumns(names)}
	for _, name := range names {
		m.weights = append(m.weights, weights[name]/weights.sum())
	}
	return m
}

func (m *mixer) appendRecord(mixed []lm.Word, r *record.Record) ([]lm.Word, error) {
	m.reset()
	if err := m.add(r); err != nil {
		return nil, err
	}
	return m.appendMixed(mixed, m.weights), nil
}

// AddFeature writes the loop's records with the mixture's score as the feature
// name and, if keepWords is set, with its word scores.
func AddFeature(loop *filter.Loop, weights Weights, name string, keepWords bool) error {
	return loop.Transform(func(b *filter.Batch) (err error) {
		m := newMixer(weights)
		var mixed []lm.Word
		for i := range b.Records {
			mixed, err = m.appendRecord(mixed[:0], &b.Records[i])
			if err != nil {
				return b.Errorf(i, "%w", err)
			}
			if err := scorer.AddScore(&b.Records[i], name, mixed, keepWords); err != nil {
				return b.Errorf(i, "%w", err)
			}
			if keepWords {
				b.Records[i].WordScores(name).Reading = m.readings[0]
			}
		}
		return nil
	})
}

// Tally adds up the mixture's scores of the loop's records.
func Tally(loop *filter.Loop, weights Weights) (*lm.Tally, error) {
	var tally lm.Tally
	err := loop.Run(func() filter.Stage {
		m := newMixer(weights)
		var mixed []lm.Word
		work := func(b *filter.Batch) (err error) {
			mixed = mixed[:0]
			for i := range b.Records {
				mixed, err = m.appendRecord(mixed, &b.Records[i])
				if err != nil {
					return b.Errorf(i, "%w", err)
				}
			}
			return nil
		}
		collect := func(*filter.Batch) error {
			tally.Add(mixed)
			return nil
		}
		return filter.Stage{Work: work, Collect: collect}
	})
	return &tally, err
}
