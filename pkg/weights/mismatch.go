package weights

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/pkg/record"
)

// explainMismatch names every weight that does not fit r, so that one run shows all that needs mending.
func (c *Combiner) explainMismatch(r *record.Record) error {
	var misfits, absent []string
	scoreless := false
	widths := featureWidths(r)
	for i := range c.terms {
		w := &c.terms[i]
		values := widths[w.Name]
		switch {
		case values == len(w.Values) || values == 0 && !w.required:
		case values > 0:
			misfits = append(misfits,
				fmt.Sprintf("%s has %d values here and %d in the weights", w.Name, values, len(w.Values)))
		case w.Name == DecoderScore:
			scoreless = true
		default:
			absent = append(absent, w.Name)
		}
	}
	if len(absent) > 0 && c.numbersValues(r) {
		return errors.New("the weights are numbered F0, F1, … as kbmira writes them, but features go by name; " +
			`use the moses.ini that mert-moses.pl makes of them, or write them as "TM0= 0.2 0.1" in the list's order`)
	}
	var faults []string
	if misfits != nil {
		faults = append(faults, "the feature "+someOf(misfits)+"; use weights made for lists like these")
	}
	if scoreless {
		faults = append(faults, "DecoderScore has a weight, but the record has no score; tune on lists like these")
	}
	switch {
	case len(absent) == 1:
		faults = append(faults, absent[0]+" has a weight, but the record lacks that feature; add it first")
	case len(absent) > 1:
		faults = append(faults, someOf(absent)+" have weights, but the record lacks those features; add them first")
	case faults == nil:
		return errors.New("the record repeats a feature")
	}
	return &MismatchError{Absent: absent, message: strings.Join(faults, "; and ")}
}

// A MismatchError says that weights were not made for a record's features.
type MismatchError struct {
	Absent  []string // the features that it lacks, which are not sparse
	message string
}

func (e *MismatchError) Error() string { return e.message }

// featureWidths returns the number of values that r has for each name that can be weighted.
func featureWidths(r *record.Record) map[string]int {
	widths := map[string]int{WordCount: 1}
	if r.Score.IsSet() {
		widths[DecoderScore] = 1
	}
	for _, f := range r.Features {
		widths[f.Name] = len(f.Values)
	}
	return widths
}

// numbersValues reports whether the weights are kbmira's. Marian's features really have such names.
func (c *Combiner) numbersValues(r *record.Record) bool {
	return c.terms[0].Name == "F0" && r.Feature("F0") == nil
}

func someOf(items []string) string {
	const most = 20
	if len(items) > most {
		items = append(slices.Clone(items[:most]), fmt.Sprintf("and %d more", len(items)-most))
	}
	return strings.Join(items, ", ")
}
