// Package svr fits epsilon support vector regression, and cross-validates its settings.
package svr

import (
	"math"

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
