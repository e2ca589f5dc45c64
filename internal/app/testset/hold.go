package testset

import (
	"cmp"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// heldRecords bounds the memory of the lists that wait to be judged.
const heldRecords = 20_000

// hold takes lists that are not measured yet out of their batch.
func (r *reading) hold(lists []List) error {
	for _, list := range lists {
		inBatch := list.Records
		list.Records, list.Lines = slices.Clone(inBatch), slices.Clone(list.Lines)
		clear(inBatch)
		r.held = append(r.held, list)
		r.records += len(inBatch)
		enough := len(r.held) == signs.SampleSize || r.records >= heldRecords
		if enough && !r.judged.Load() && !r.awaitsReferences() {
			if err := r.release(); err != nil {
				return err
			}
		}
	}
	if r.judged.Load() {
		return r.release()
	}
	return nil
}

// release measures the held lists and passes them on. The first are judged before that.
func (r *reading) release() error {
	first := !r.judged.Load()
	lists := r.held
	r.held = nil
	if first {
		if err := cmp.Or(r.checkNames(&lists[0]), r.matchKeys(lists)); err != nil {
			return err
		}
	}
	for i := range lists {
		r.match(&lists[i])
	}
	if first {
		if err := r.suitMetrics(r.samples(lists)); err != nil {
			return err
		}
		r.judged.Store(true)
	}
	parallel.For(len(lists), func(i int) { r.measure(&lists[i]) })
	return r.collect(lists)
}

// samples returns one of the hypotheses, and one of their references from each file.
func (r *reading) samples(lists []List) (hypotheses signs.Sample, references []signs.Sample) {
	references = make([]signs.Sample, len(r.files))
	for _, list := range lists {
		own := list.references
		if !list.known || len(own) == 0 {
			continue
		}
		hypotheses.Add(textio.TrimMarkers(list.Records[0].Text))
		for k := range references {
			references[k].Add(own[min(k, len(own)-1)])
		}
	}
	return hypotheses, references
}
