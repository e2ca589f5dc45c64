package qe

import (
	"cmp"
	"slices"
)

// A band is the cross-validated errors of the predictions in one range. Poor translations are harder to judge than good
// ones, or the reverse, so one interval would not suit them all.
type band struct {
	UpTo        float64   `json:"up_to"`       // the greatest of the predictions
	Percentiles []float64 `json:"percentiles"` // of label − prediction, from 0 to 100
}

const percentiles = 101

// bandsOf takes label − prediction for each row, from the fold that held it out.
func bandsOf(labels, errors []float64) (bands []band) {
	const fewest, enough, mostBands = 20, 300, 5
	if len(errors) < fewest {
		return nil
	}
	predicted := func(row int) float64 { return labels[row] - errors[row] }
	rows := upTo(len(errors))
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(predicted(a), predicted(b)) })
	count := min(max(len(rows)/enough, 1), mostBands)
	for part := range slices.Chunk(rows, (len(rows)+count-1)/count) {
		sorted := pick(errors, part)
		slices.Sort(sorted)
		b := band{UpTo: predicted(part[len(part)-1])}
		for percent := range percentiles {
			b.Percentiles = append(b.Percentiles, quantile(sorted, float64(percent)/100))
		}
		bands = append(bands, b)
	}
	return bands
}

func (b band) invalid() bool {
	return len(b.Percentiles) != percentiles || slices.ContainsFunc(b.Percentiles, outOfRange)
}

// HasIntervals reports whether the model was cross-validated on enough rows for Interval.
func (m *Model) HasIntervals() bool { return len(m.bands) > 0 }

// Interval returns the range around a prediction that held such a share of the labels in cross-validation.
func (m *Model) Interval(prediction, confidence float64) (low, high float64) {
	at := 0
	for at < len(m.bands)-1 && prediction > m.bands[at].UpTo {
		at++
	}
	errors, tail := m.bands[at].Percentiles, (1-confidence)/2
	return prediction + quantile(errors, tail), prediction + quantile(errors, 1-tail)
}
