// Package network is the feed-forward network of a shortlist language model:
// its weights, and their evaluation on word ids.
package network

import (
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// Words are numbered from the most frequent down, so a network's inputs and
// outputs are each a prefix of the vocabulary.
const (
	Outside   = 0 // any word that has no input, or no output, of its own
	Boundary  = 1 // the start of the sentence as an input, its end as an output
	FirstWord = 2
)

// Clip returns the id that stands for a word among the first size ids.
func Clip(id int32, size int) int32 {
	if int(id) >= size {
		return Outside
	}
	return id
}

// A Layer has one row of weights and one bias for each of its units.
type Layer struct {
	Weights kernel.Matrix
	Bias    []float32
}

// A Network joins the projections of the context's words, oldest first, passes
// them through tanh layers, and ends in a softmax.
type Network struct {
	Projection kernel.Matrix // a row for each input word
	Layers     []Layer       // the hidden layers, then the output layer
	LogZ       LogZ
}

// LogZ describes the log of the softmax's denominator, on validation text.
type LogZ struct {
	Mean, Spread float64
	Penalty      float64 // the weight of (log Z)² in the training loss
}

// A Shape is the sizes of a network.
type Shape struct {
	Order, Projection int
	Hidden            []int
	Inputs, Outputs   int // word ids
}

// New returns a network of zeros.
func New(s Shape) *Network {
	n := &Network{Projection: kernel.Dense(s.Inputs, s.Projection)}
	width := (s.Order - 1) * s.Projection
	for _, units := range append(slices.Clone(s.Hidden), s.Outputs) {
		n.Layers = append(n.Layers, Layer{kernel.Dense(units, width), make([]float32, units)})
		width = units
	}
	return n
}

// Shape returns n's sizes.
func (n *Network) Shape() Shape {
	s := Shape{Order: n.Layers[0].Weights.Cols/n.Projection.Cols + 1, Projection: n.Projection.Cols,
		Inputs: n.Projection.Rows, Outputs: len(n.Output().Bias)}
	for _, layer := range n.Layers[:len(n.Layers)-1] {
		s.Hidden = append(s.Hidden, len(layer.Bias))
	}
	return s
}

// Output returns the last layer.
func (n *Network) Output() Layer { return n.Layers[len(n.Layers)-1] }

// Weights counts the layers' weights and biases. Like the papers, it leaves
// out the projection table.
func (s Shape) Weights() (count int) {
	width := (s.Order - 1) * s.Projection
	for _, units := range append(slices.Clone(s.Hidden), s.Outputs) {
		count += (width + 1) * units
		width = units
	}
	return count
}

// Size counts all the numbers in a network.
func (s Shape) Size() int { return s.Weights() + s.Inputs*s.Projection }

// Finite reports whether every weight and bias is.
func (n *Network) Finite() bool {
	for _, layer := range n.Layers {
		if !finite(layer.Weights.Data) || !finite(layer.Bias) {
			return false
		}
	}
	return finite(n.Projection.Data)
}

func finite(values []float32) bool {
	return !slices.ContainsFunc(values, func(v float32) bool { return !(math.Abs(float64(v)) <= math.MaxFloat32) })
}

// Tied reports whether the output layer's weights equal the projection table's first rows.
func (n *Network) Tied() bool {
	output := n.Output().Weights
	return output.Cols == n.Projection.Cols && slices.Equal(output.Data, n.Projection.Data[:len(output.Data)])
}
