package testset

import (
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

// needsReferences reports whether any metric has a term that is not stored in the records.
func (s *Set) needsReferences() bool {
	return slices.ContainsFunc(s.Metrics, (*metric.Metric).NeedsReferences)
}

// checkNames takes a score that the very first record lacks for a misspelt metric.
func (s *Set) checkNames(first *List) error {
	for _, m := range s.Metrics {
		if err := m.AddStored(make([]float64, m.Size()), &first.Records[0]); err != nil && !s.settled {
			return cli.Usagef("%w", first.Errorf(0, "%w", err))
		}
	}
	return nil
}

// addStored completes a list's statistics with the scores in its records.
func (s *Set) addStored(list *List) error {
	for k, m := range s.Metrics {
		for i := range list.Records {
			if err := m.AddStored(list.Stats[k][i*m.Size():], &list.Records[i]); err != nil {
				return list.Errorf(i, "%w", err)
			}
		}
	}
	return nil
}

// checkGaps refuses them if a score is stored, since there is no telling what it would be for an empty hypothesis.
func (r *reading) checkGaps(gaps []int) error {
	for _, m := range r.Metrics {
		if len(gaps) > 0 && m.Stored() != nil {
			return fmt.Errorf("%s has no hypothesis for id %s, and so no %s; "+
				"give it a record with an empty text, and score that too", r.name, r.ID(gaps[0]), m.Stored()[0])
		}
	}
	return nil
}
