package nbest

import (
	"cmp"
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A Collection holds lists whose hypotheses come in any order.
type Collection struct {
	lists map[record.ID]*List
	ids   []record.ID
}

// Of returns the list for id, which is empty at first.
func (c *Collection) Of(id record.ID) *List {
	if c.lists == nil {
		c.lists = map[record.ID]*List{}
	}
	if c.lists[id] == nil {
		c.lists[id], c.ids = new(List), append(c.ids, id)
	}
	return c.lists[id]
}

// Len returns the number of lists.
func (c *Collection) Len() int { return len(c.ids) }

// Drain hands over the lists: numbered ones in order, then the keys as they came.
func (c *Collection) Drain(use func(*List) error) error {
	slices.SortStableFunc(c.ids, compareIDs)
	for _, id := range c.ids {
		if err := use(c.lists[id]); err != nil {
			return err
		}
		delete(c.lists, id)
	}
	return nil
}

// compareIDs puts numbers in order, before all keys.
func compareIDs(a, b record.ID) int {
	place := func(id record.ID) int {
		if line, numbered := id.Line(); numbered {
			return line
		}
		return math.MaxInt
	}
	return cmp.Compare(place(a), place(b))
}

// Keep appends copies of another list's records, which outlast its reuse.
func (l *List) Keep(other *List) {
	l.File, l.Lines = other.File, append(l.Lines, other.Lines...)
	for _, r := range other.Records {
		r.Features, r.Words = slices.Clone(r.Features), slices.Clone(r.Words)
		r.Extra, r.Other = slices.Clone(r.Extra), slices.Clone(r.Other)
		for i := range r.Features {
			r.Features[i].Values = slices.Clone(r.Features[i].Values)
		}
		for i := range r.Words {
			w := &r.Words[i]
			w.LogProb, w.Unknown = slices.Clone(w.LogProb), slices.Clone(w.Unknown)
		}
		l.Records = append(l.Records, r)
	}
}
