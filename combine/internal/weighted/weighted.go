// Package weighted ranks each list by the weighted sum of its features.
package weighted

import (
	"errors"
	"fmt"
	"math"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/app/rerank"
	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// Stages returns the stages that write the first top of each list.
func Stages(cmd *cli.Command, ws weights.Weights, top int) func() filter.Stage {
	combiner := weights.NewCombiner(ws)
	recovery := ws.Recovery()
	var given warningSet // only Collect touches it
	return func() filter.Stage {
		w := &worker{combiner: combiner, recovery: recovery, top: top}
		warn := func(*filter.Batch) error {
			cmd.WarnAll(given.takeNew(&w.warnings))
			return nil
		}
		return filter.Stage{Work: w.rank, Collect: warn}
	}
}

type worker struct {
	combiner *weights.Combiner
	recovery *weights.Recovery
	top      int
	printed  []int // how many features each record of the list came with
	ranker   rerank.Ranker
	warnings warningSet
}

func (w *worker) rank(b *filter.Batch) error {
	for first, list := range b.Lists() {
		if i, err := w.setTotals(list); err != nil {
			return b.Errorf(first+i, "%w", withRemedy(err))
		}
		b.Out = w.ranker.Append(b.Out, list, w.top)
	}
	return nil
}

// setTotals leaves the records' features as they came. On an error it says which record is at fault.
func (w *worker) setTotals(list []record.Record) (int, error) {
	if w.setDecoderTotals(list) {
		return 0, nil
	}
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
		if !clean && unrecovered == nil {
			w.warnings.examine(w.combiner, r)
		}
		r.Total = tidy(total)
		r.Features = r.Features[:w.printed[i]]
	}
	return 0, unrecovered
}

// setDecoderTotals reports whether the short cut for a decoder's own weights held for the whole list.
func (w *worker) setDecoderTotals(list []record.Record) bool {
	for i := range list {
		total, ok := w.recovery.Total(&list[i])
		if !ok {
			return false
		}
		list[i].Total = tidy(total)
	}
	return true
}

// withRemedy adds the flag that lets a feature be absent.
func withRemedy(err error) error {
	mismatch, _ := errors.AsType[*weights.MismatchError](err)
	if mismatch == nil || mismatch.Absent == nil {
		return err
	}
	return fmt.Errorf("%w, or use --sparse for a feature that only some records have", err)
}

// tidy returns a finite sum to about 13 digits. The rest is rounding error,
// which would clutter the output and break ties.
func tidy(sum float64) record.Number {
	_, exponent := math.Frexp(sum)
	decimals := 13 - exponent*3/10
	if decimals > 0 && decimals <= 22 { // larger powers of ten are not exact
		scale := math.Pow10(decimals)
		sum = math.Round(sum*scale) / scale
	}
	return record.NewNumber(sum)
}
