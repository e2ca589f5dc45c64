// Package rerank is what combine shares with its neighbours: with mbr, writing
// each list in the order of new totals; with tune, the flags that adjust weights.
package rerank

import (
	"cmp"
	"slices"

	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A Ranker writes lists best first. It keeps its memory from list to list.
type Ranker struct {
	order []ranked
}

type ranked struct {
	total float64
	index int
}

// Append appends the first top records by Total, or all if top is 0, as JSON
// Lines. Ties keep their order.
func (r *Ranker) Append(dst []byte, list []record.Record, top int) []byte {
	r.order = r.order[:0]
	for i := range list {
		r.order = append(r.order, ranked{list[i].Total.Float(), i})
	}
	slices.SortFunc(r.order, func(a, b ranked) int {
		if a.total != b.total {
			return cmp.Compare(b.total, a.total)
		}
		return a.index - b.index
	})
	for _, next := range r.order[:min(cmp.Or(top, len(list)), len(list))] {
		dst = list[next.index].AppendJSON(dst)
	}
	return dst
}
