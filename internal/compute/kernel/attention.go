package kernel

import (
	"math"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
)

// An Attention is the scratch space of [Attention.Attend]. The zero value is ready to use.
type Attention struct{ weights []float32 }

// Attend sets y to the mean of some values, weighted by the softmax of query·key. The keys and
// the values are as long as the query, and begin at the offsets, of which there is at least one.
func (a *Attention) Attend(y, query, keys, values []float32, offsets []int) {
	p := active
	for len(query)%p.lanes != 0 {
		p = p.narrower
	}
	a.weights = buffer.Resized(a.weights, roundUp(len(offsets), active.lanes))
	p.dotRows(a.weights, query, keys, offsets)
	top := a.weights[0]
	for _, weight := range a.weights[:len(offsets)] {
		if weight > top {
			top = weight
		}
	}
	for i := len(offsets); i < len(a.weights); i++ {
		a.weights[i] = float32(math.Inf(-1))
	}
	sum := active.expSum(a.weights, a.weights, top)
	active.scale(a.weights, a.weights, 1/sum)
	p.sumRows(y[:len(query)], a.weights, values, offsets)
}

func dotRowsGo(y, x, rows []float32, offsets []int) {
	for i, offset := range offsets {
		y[i] = dotGo(x, rows[offset:])
	}
}

func sumRowsGo(y, weights, rows []float32, offsets []int) {
	clear(y)
	for i, offset := range offsets {
		scaleAddGo(y, 1, rows[offset:][:len(y)], weights[i])
	}
}
