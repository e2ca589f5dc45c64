// Package network is the network of a shortlist language model, feed-forward
// or recurrent: its weights, and their evaluation on word ids.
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

// A Network joins the projections of a context's words, passes them through tanh
// or LSTM layers, and ends in a softmax. The context is a window of source words, if the
// network is a joint one (Devlin et al. 2014), and then the previous words, oldest first.
type Network struct {
	Projection kernel.Matrix // a row for each input word, then one for each source word
	Layers     []Layer       // the hidden layers, then the output layer; an LSTM's units are its gates

	// Recurrences has each LSTM layer's weights on its own output at the word before. It is nil for tanh layers.
	Recurrences []kernel.Matrix

	Window, SourceInputs int
	LogZ                 LogZ
}

// LogZ describes the log of the softmax's denominator, on validation text.
type LogZ struct {
	Mean, Spread float64
	Penalty      float64 // the weight of (log Z)² in the training loss
}

// New returns a network of zeros.
func New(s Shape) *Network {
	n := &Network{Window: s.Window, SourceInputs: s.SourceInputs}
	n.Projection = kernel.Dense(s.Inputs+s.SourceInputs, s.Projection)
	for units, width := range s.Layers() {
		n.Layers = append(n.Layers, Layer{kernel.Dense(units, width), make([]float32, units)})
	}
	if s.Recurrent {
		for _, cells := range s.Hidden {
			n.Recurrences = append(n.Recurrences, kernel.Dense(Gates*cells, cells))
		}
	}
	return n
}

// Shape returns n's sizes.
func (n *Network) Shape() Shape {
	s := Shape{
		Order: n.Layers[0].Weights.Cols/n.Projection.Cols - n.Window + 1, Projection: n.Projection.Cols,
		Recurrent: n.Recurrences != nil, Window: n.Window, SourceInputs: n.SourceInputs,
		Inputs: n.Projection.Rows - n.SourceInputs, Outputs: len(n.Output().Bias),
	}
	for _, layer := range n.Layers[1:] {
		s.Hidden = append(s.Hidden, layer.Weights.Cols)
	}
	return s
}

// Output returns the last layer.
func (n *Network) Output() Layer { return n.Layers[len(n.Layers)-1] }

// Matrices returns all the weights but the biases: the projection first, and the output layer's last.
func (n *Network) Matrices() []kernel.Matrix {
	matrices := append([]kernel.Matrix{n.Projection}, n.Recurrences...)
	for _, layer := range n.Layers {
		matrices = append(matrices, layer.Weights)
	}
	return matrices
}

// Finite reports whether every weight and bias is.
func (n *Network) Finite() bool {
	badWeights := func(m kernel.Matrix) bool { return !finite(m.Data) }
	badBias := func(l Layer) bool { return !finite(l.Bias) }
	return !slices.ContainsFunc(n.Matrices(), badWeights) && !slices.ContainsFunc(n.Layers, badBias)
}

func finite(values []float32) bool {
	return !slices.ContainsFunc(values, func(v float32) bool { return !(math.Abs(float64(v)) <= math.MaxFloat32) })
}

// Tied reports whether the output layer's weights equal the projection table's first rows.
func (n *Network) Tied() bool {
	output := n.Output().Weights
	return output.Cols == n.Projection.Cols && slices.Equal(output.Data, n.Projection.Data[:len(output.Data)])
}
