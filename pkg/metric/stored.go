package metric

import (
	"fmt"
	"math"

	"github.com/shortlist-mt/shortlist/pkg/record"
)

// The columns of a stored score's statistics.
const (
	storedScore = iota
	storedSentences
	storedSize
)

const maxStored = 1e12 // keeps every sum finite

// newStored returns the mean of a score that the records hold for each sentence.
func newStored(lowerIsBetter bool) measure {
	return measure{
		size: storedSize, errorRate: lowerIsBetter, stored: true, settings: "from:records",
		prepare: func(text string) string { return text },
		count:   func(*workspace, []string, []string, rows) {}, // AddStored does that
		score:   func(sum []float64) float64 { return ratio(sum[storedScore], sum[storedSentences]) },
		details: func(sum []float64) []Detail { return []Detail{detail("sentences", sum[storedSentences])} },
	}
}

// CheckStoredName returns an error if a score that is stored under this name could not be named as a metric.
func CheckStoredName(name string) error {
	terms, err := parseSum(name)
	switch {
	case isMeasure(name):
		return fmt.Errorf("%s is one of Shortlist's own metrics; choose another name", name)
	case err != nil || terms[0].name != name:
		return fmt.Errorf("%q cannot stand in a sum of metrics; use letters and digits, as in COMET22", name)
	}
	return nil
}

// Stored returns the names of the terms that are taken from the records.
func (m *Metric) Stored() (names []string) {
	for _, t := range m.terms {
		if t.stored {
			names = append(names, t.name)
		}
	}
	return names
}

// NeedsReferences reports whether any term is not taken from the records.
func (m *Metric) NeedsReferences() bool { return len(m.Stored()) < len(m.terms) }

// AddStored completes a row from Stats with the scores that a record holds among its metrics, or else its features.
func (m *Metric) AddStored(row []float64, r *record.Record) error {
	for _, t := range m.terms {
		if !t.stored {
			continue
		}
		score := r.Metric(t.name)
		f := r.Feature(t.name)
		if !score.IsSet() && f != nil && len(f.Values) == 1 {
			score = f.Values[0]
		}
		switch {
		case !score.IsSet():
			return fmt.Errorf("%w, or give every record that score, with pipe-score --name %s",
				unknownError(t.name), t.name)
		case math.Abs(score.Float()) > maxStored:
			return fmt.Errorf("the score %v of %s is too large; keep it within ±%g", score, t.name, maxStored)
		}
		row[t.start+storedScore], row[t.start+storedSentences] = score.Float(), 1
	}
	return nil
}
