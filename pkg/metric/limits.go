package metric

import (
	"fmt"
	"slices"
)

// CheckLength returns an error if the metric would take minutes over any of the texts.
func (m *Metric) CheckLength(texts ...string) error {
	for _, t := range m.terms {
		tooLong := func(text string) bool { return len(text) > t.longest }
		if t.longest > 0 && slices.ContainsFunc(texts, tooLong) {
			return fmt.Errorf("a text of over %d KB would take %s minutes", t.longest/1000, t.name)
		}
	}
	return nil
}
