package metric

import (
	"fmt"
	"slices"
)

// CheckLength returns an error if the metric would take minutes over any of the texts.
func (m *Metric) CheckLength(texts ...string) error {
	for _, t := range m.terms {
		if t.longest > 0 && anyLonger(texts, t.longest) {
			return fmt.Errorf("a text of over %d KB would take %s minutes", t.longest/1000, t.name)
		}
	}
	return nil
}

// CheckAlignable returns an error if [Metric.Align] would take minutes over any of the texts.
func (m *Metric) CheckAlignable(texts ...string) error {
	t := &m.terms[0]
	if anyLonger(texts, t.longestAligned) {
		return fmt.Errorf("a text of over %d KB would take minutes to align for %s", t.longestAligned/1000, t.name)
	}
	return nil
}

func anyLonger(texts []string, bytes int) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return len(text) > bytes })
}
