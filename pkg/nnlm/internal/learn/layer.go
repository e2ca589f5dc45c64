package learn

import (
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A layer is a network's layer, with what a step needs to pass through it both ways.
type layer struct {
	weights, bias *table  // a recurrence has no bias
	units         []int32 // those active in this step: all, unless they are sampled

	forward, backward kernel.Packed // the active units' weights, transposed and not
	activeBias        []float32

	// Going forward these hold values; coming back, the loss's gradients.
	in, out kernel.Matrix // a row for each example
	// inputs keeps in for the weights' gradients, with a column of ones for the biases'.
	inputs kernel.Packed
}

func newLayer(l network.Layer, hidden bool) *layer {
	units := make([]int32, l.Weights.Rows)
	for i := range units {
		units[i] = int32(i)
	}
	result := &layer{weights: newTable(l.Weights), units: units}
	if l.Bias != nil {
		result.bias = newTable(kernel.Matrix{Rows: len(l.Bias), Cols: 1, Stride: 1, Data: l.Bias})
	}
	if hidden {
		result.weights.momentum = kernel.Dense(l.Weights.Rows, l.Weights.Cols)
	}
	return result
}

func (l *layer) width() int { return l.weights.values.Cols }

// parameters counts a unit's weights and bias.
func (l *layer) parameters() int {
	if l.bias == nil {
		return l.width()
	}
	return l.width() + 1
}

func (l *layer) resize(examples int) {
	l.forward.Resize(l.width(), len(l.units))
	l.backward.Resize(len(l.units), l.width())
	l.activeBias = slices.Grow(l.activeBias[:0], len(l.units))[:len(l.units)]
	l.in.Resize(examples, l.parameters())
	l.out.Resize(examples, len(l.units))
	l.inputs.Resize(examples, l.parameters())
}

// pack readies some of the active units for the products.
func (l *layer) pack(from, to int, scale float32, scratch *kernel.Matrix) {
	scratch.Resize(to-from, l.width())
	for i, unit := range l.units[from:to] {
		kernel.Scale(scratch.Row(i), l.weights.values.Row(int(unit)), scale)
		if l.bias != nil {
			l.activeBias[from+i] = l.bias.values.Data[unit]
		}
	}
	l.forward.SetCols(from, *scratch)
	l.backward.SetRows(from, *scratch)
}

// input returns an example's row of in, without the column of ones.
func (l *layer) input(example int) []float32 { return l.in.Row(example)[:l.width()] }

// apply sets some examples' rows of out from in.
func (l *layer) apply(from, to int) {
	for example := from; example < to; example++ {
		l.in.Row(example)[l.width()] = 1
	}
	in := l.in.RowRange(from, to)
	l.inputs.SetRows(from, in)
	kernel.Product(l.out.RowRange(from, to), in.ColRange(0, l.width()), &l.forward, l.activeBias)
}

// applyBack sets some examples' rows of in from out.
func (l *layer) applyBack(from, to int) {
	kernel.Product(l.in.RowRange(from, to).ColRange(0, l.width()), l.out.RowRange(from, to), &l.backward, nil)
}

// gradients returns a row for each of some active units: its weights', then its bias's.
func (l *layer) gradients(from, to int, scratch *kernel.Matrix) kernel.Matrix {
	scratch.Resize(to-from, l.parameters())
	kernel.ProductTransposed(*scratch, l.out.ColRange(from, to), &l.inputs)
	return *scratch
}

func (l *layer) update(unit int, gradient []float32, s updateStep) {
	l.weights.update(unit, gradient[:l.width()], s)
	if l.bias != nil {
		s.scale = 1 // biases do not decay
		l.bias.update(unit, gradient[l.width():], s)
	}
}
