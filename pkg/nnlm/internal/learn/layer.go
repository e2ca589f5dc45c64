package learn

import (
	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A layer is a network's layer, with what a step needs to pass through it both ways.
type layer struct {
	weights, bias *table  // a recurrence has no bias
	units         []int32 // those active in this step: all, unless they are sampled

	// The first layer has a part for each position of the context. Any other has one, which is the whole.
	parts []*part
	*part // the last, which adds the bias
}

// A part is some columns of a layer's weights, and the products that use them.
type part struct {
	first, width int // of the columns
	biased       bool

	forward, backward kernel.Packed // the active units' weights, transposed and not
	activeBias        []float32

	// Going forward these hold values; coming back, the loss's gradients.
	in, out kernel.Matrix
	// inputs keeps in for the weights' gradients, with a column of ones for the biases'.
	inputs kernel.Packed
}

func newLayer(l network.Layer, parts int, hidden bool) *layer {
	units := make([]int32, l.Weights.Rows)
	for i := range units {
		units[i] = int32(i)
	}
	result := &layer{weights: newTable(l.Weights), units: units}
	width := l.Weights.Cols / parts
	for i := range parts {
		result.part = &part{first: i * width, width: width}
		result.parts = append(result.parts, result.part)
	}
	if l.Bias != nil {
		result.bias = newTable(kernel.Matrix{Rows: len(l.Bias), Cols: 1, Stride: 1, Data: l.Bias})
		result.biased = true
	}
	if hidden {
		result.weights.momentum = kernel.Dense(l.Weights.Rows, l.Weights.Cols)
	}
	return result
}

// pack readies some of the active units for the products.
func (l *layer) pack(from, to int, scale float32, scratch *kernel.Matrix) {
	scratch.Resize(to-from, l.weights.values.Cols)
	for i, unit := range l.units[from:to] {
		kernel.Scale(scratch.Row(i), l.weights.values.Row(int(unit)), scale)
		if l.biased {
			l.activeBias[from+i] = l.bias.values.Data[unit]
		}
	}
	for _, p := range l.parts {
		weights := scratch.ColRange(p.first, p.first+p.width)
		p.forward.SetCols(from, weights)
		p.backward.SetRows(from, weights)
	}
}

// gradients returns a row for each of some active units: its weights', then its bias's.
func (l *layer) gradients(from, to int, scratch *kernel.Matrix) kernel.Matrix {
	scratch.Resize(to-from, l.first+l.parameters())
	for _, p := range l.parts {
		kernel.ProductTransposed(scratch.ColRange(p.first, p.first+p.parameters()), p.out.ColRange(from, to), &p.inputs)
	}
	return *scratch
}

func (l *layer) update(unit int, gradient []float32, s updateStep) {
	weights := l.weights.values.Cols
	l.weights.update(unit, gradient[:weights], s)
	if l.biased {
		s.scale = 1 // biases do not decay
		l.bias.update(unit, gradient[weights:], s)
	}
}

// parameters counts a unit's weights and bias.
func (p *part) parameters() int {
	if p.biased {
		return p.width + 1
	}
	return p.width
}

func (p *part) resize(rows, units int) {
	p.forward.Resize(p.width, units)
	p.backward.Resize(units, p.width)
	if p.biased {
		p.activeBias = buffer.Resized(p.activeBias, units)
	}
	p.in.Resize(rows, p.parameters())
	p.out.Resize(rows, units)
	p.inputs.Resize(rows, p.parameters())
}

// input returns a row of in, without the column of ones.
func (p *part) input(row int) []float32 { return p.in.Row(row)[:p.width] }

// apply sets some rows of out from in.
func (p *part) apply(from, to int) {
	for row := from; row < to && p.biased; row++ {
		p.in.Row(row)[p.width] = 1
	}
	in := p.in.RowRange(from, to)
	p.inputs.SetRows(from, in)
	kernel.Product(p.out.RowRange(from, to), in.ColRange(0, p.width), &p.forward, p.activeBias)
}

// applyBack sets some rows of in from out.
func (p *part) applyBack(from, to int) {
	kernel.Product(p.in.RowRange(from, to).ColRange(0, p.width), p.out.RowRange(from, to), &p.backward, nil)
}
