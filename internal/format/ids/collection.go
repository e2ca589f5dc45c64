package ids

import (
	"slices"

	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A Collection holds lists whose hypotheses come in any order.
type Collection[List any] struct {
	lists map[record.ID]*List
	order []record.ID
}

// Of returns the list for id, which is empty at first.
func (c *Collection[List]) Of(id record.ID) *List {
	if c.lists == nil {
		c.lists = map[record.ID]*List{}
	}
	if c.lists[id] == nil {
		c.lists[id] = new(List)
		c.order = append(c.order, id)
	}
	return c.lists[id]
}

// Len returns the number of lists.
func (c *Collection[List]) Len() int { return len(c.order) }

// Drain hands over the lists: numbered ones in order, then the keys as they came.
func (c *Collection[List]) Drain(use func(*List) error) error {
	slices.SortStableFunc(c.order, Compare)
	for _, id := range c.order {
		if err := use(c.lists[id]); err != nil {
			return err
		}
		delete(c.lists, id)
	}
	return nil
}
