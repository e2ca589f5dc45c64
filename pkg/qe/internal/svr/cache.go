package svr

import (
	"sync"
	"sync/atomic"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
)

// A cache computes rows of the kernel matrix on demand, and keeps the newest.
// All the solvers that use one kernel share it, whatever their fold and cost.
type cache struct {
	points   *Points
	gamma    float64
	diagonal []float64
	rows     []atomic.Pointer[[]float32]

	mu       sync.Mutex
	kept     []int // oldest first
	capacity int   // in rows
}

func newCache(points *Points, gamma float64, bytes int) *cache {
	n := points.Len()
	c := &cache{points: points, gamma: gamma, diagonal: make([]float64, n), rows: make([]atomic.Pointer[[]float32], n)}
	c.capacity = max(2, bytes/(4*n))
	for i := range c.diagonal {
		c.diagonal[i] = 1
		if gamma == Linear {
			c.diagonal[i] = float64(float32(points.squares[i]))
		}
	}
	return c
}

// row returns row i, which stays valid even if it is evicted.
func (c *cache) row(i int, scratch []float64) []float32 {
	if row := c.rows[i].Load(); row != nil {
		return *row
	}
	c.points.similarities(c.gamma, c.points.At(i), scratch)
	row := make([]float32, len(scratch))
	for k, value := range scratch {
		row[k] = float32(value)
	}
	row[i] = float32(c.diagonal[i]) // whatever the rounding
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.rows[i].CompareAndSwap(nil, &row) {
		c.kept = append(c.kept, i)
		if len(c.kept) > c.capacity {
			c.rows[c.kept[0]].Store(nil)
			c.kept = c.kept[1:]
		}
	}
	return row
}

// fill computes as many rows as fit, on every core. A solver would ask for most of them, one at a time.
func (c *cache) fill() {
	threads := parallel.Threads()
	parallel.For(threads, func(first int) {
		scratch := make([]float64, len(c.rows))
		for i := first; i < min(len(c.rows), c.capacity); i += threads {
			c.row(i, scratch)
		}
	})
}
