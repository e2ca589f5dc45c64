package rerank

import (
	"errors"
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// A list with sparse features could give thousands of warnings.
const maxWarnings = 10

// ByWeights returns the stages that rank each list by the weighted sum of its features.
func ByWeights(cmd *cli.Command, ws weights.Weights, top int) func() filter.Stage {
	combiner, recovery := weights.NewCombiner(ws), ws.Recovery()
	var given []string // only Collect touches it
	return func() filter.Stage {
		w := &combining{combiner: combiner, recovery: recovery, top: top}
		return filter.Stage{Work: w.rank, Collect: func(*filter.Batch) error {
			for _, warning := range w.warnings {
				if slices.Contains(given, warning) || len(given) > maxWarnings {
					continue
				}
				if given = append(given, warning); len(given) > maxWarnings {
					warning = "more features have no weight; they are not listed"
				}
				cmd.Warnf("%s", warning)
			}
			return nil
		}}
	}
}

type combining struct {
	combiner *weights.Combiner
	recovery *weights.Recovery
	top      int
	printed  []int // how many features each record of the list came with
	ranker   ranker
	warnings []string // this worker's so far, each once
	examined []string // the names of the features that were last asked about
}

func (w *combining) rank(b *filter.Batch) error {
	for first, list := range b.Lists() {
		if i, err := w.setTotals(list); err != nil {
			return b.Errorf(first+i, "%w", withRemedy(err))
		}
		b.Out = w.ranker.append(b.Out, list, w.top)
	}
	return nil
}

// setTotals leaves the records' features as they came. On an error it says which record is at fault.
func (w *combining) setTotals(list []record.Record) (int, error) {
	w.printed = w.printed[:0]
	for i := range list {
		w.printed = append(w.printed, len(list[i].Features))
	}
	unrecovered := w.recovery.Complete(list)
	for i := range list {
		r := &list[i]
		total, clean, err := w.combiner.Total(r)
		if err != nil {
			return i, err
		}
		if !clean && len(w.warnings) <= maxWarnings && unrecovered == nil {
			w.examine(r)
		}
		r.Total, r.Features = tidy(total), r.Features[:w.printed[i]]
	}
	return 0, unrecovered
}

// withRemedy adds the flag that lets a feature be absent.
func withRemedy(err error) error {
	mismatch, _ := errors.AsType[*weights.MismatchError](err)
	if mismatch == nil || mismatch.Absent == nil {
		return err
	}
	return fmt.Errorf("%w, or use --sparse for a feature that only some records have", err)
}

// examine gathers r's warnings, unless it has the features of the record before.
func (w *combining) examine(r *record.Record) {
	sameName := func(name string, f record.Feature) bool { return name == f.Name }
	if w.warnings != nil && slices.EqualFunc(w.examined, r.Features, sameName) {
		return
	}
	w.examined = w.examined[:0]
	for _, f := range r.Features {
		w.examined = append(w.examined, f.Name)
	}
	for _, warning := range w.combiner.Warnings(r) {
		if !slices.Contains(w.warnings, warning) {
			w.warnings = append(w.warnings, warning)
		}
	}
}
