// Package rerank is what combine and mbr share: writing each list in the order
// of new totals.
package rerank

import (
	"cmp"
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A ranker keeps its memory from list to list.
type ranker struct {
	order []ranked
}

type ranked struct {
	total float64
	index int
}

// append appends the first top records by Total, or all if top is 0, as JSON
// Lines. Ties keep their order.
func (r *ranker) append(dst []byte, list []record.Record, top int) []byte {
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

// tidy returns a finite sum to about 13 digits. The rest is rounding error,
// which would clutter the output and break ties.
func tidy(sum float64) record.Number {
	_, exponent := math.Frexp(sum)
	if decimals := 13 - exponent*3/10; decimals > 0 && decimals <= 22 { // larger powers of ten are not exact
		scale := math.Pow10(decimals)
		sum = math.Round(sum*scale) / scale
	}
	return record.NewNumber(sum)
}
