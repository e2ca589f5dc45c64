// Package svr fits epsilon support vector regression, and cross-validates its settings.
package svr

import (
	"math"
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
)

// Points are the rows of a matrix that has at least one column.
type Points struct {
	matrix  blas64.General
	squares []float64 // of each point's length
}

// NewPoints wraps data, which holds one point after another.
func NewPoints(data []float64, width int) *Points {
	p := &Points{matrix: blas64.General{Rows: len(data) / width, Cols: width, Stride: width, Data: data}}
	for i := range p.Len() {
		p.squares = append(p.squares, square(p.At(i)))
	}
	return p
}

// Len returns the number of points.
func (p *Points) Len() int { return p.matrix.Rows }

// Width returns the number of coordinates of a point.
func (p *Points) Width() int { return p.matrix.Cols }

// Data returns what NewPoints was given.
func (p *Points) Data() []float64 { return p.matrix.Data }

// At returns point i.
func (p *Points) At(i int) []float64 { return p.matrix.Data[i*p.Width():][:p.Width()] }

// Linear is the gamma that stands for the linear kernel. Any other is that of
// the RBF kernel, exp(-gamma·|x-z|²).
const Linear = 0

// similarities sets out[i] to the kernel's value for x and point i.
func (p *Points) similarities(gamma float64, x, out []float64) {
	blas64.Gemv(blas.NoTrans, 1, p.matrix, vector(x), 0, vector(out))
	if gamma == Linear {
		return
	}
	own := square(x)
	for i, product := range out {
		out[i] = math.Exp(-gamma * max(0, own+p.squares[i]-2*product))
	}
}

func vector(x []float64) blas64.Vector { return blas64.Vector{N: len(x), Inc: 1, Data: x} }

func square(x []float64) float64 { return blas64.Dot(vector(x), vector(x)) }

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
		if c.diagonal[i] = 1; gamma == Linear {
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
		if c.kept = append(c.kept, i); len(c.kept) > c.capacity {
			c.rows[c.kept[0]].Store(nil)
			c.kept = c.kept[1:]
		}
	}
	return row
}
