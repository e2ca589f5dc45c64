package learn

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// Start returns a network with small random weights, whose output biases already
// give each word its frequency.
func Start(shape network.Shape, counts []float64, seed uint64) *network.Network {
	n := network.New(shape)
	random := rand.New(rand.NewPCG(seed, math.MaxUint64))
	fill := func(m kernel.Matrix, deviation float64) {
		for i := range m.Data {
			m.Data[i] = float32(deviation * math.Sqrt(3) * (2*random.Float64() - 1))
		}
	}
	fill(n.Projection, 0.1)
	for _, layer := range n.Layers {
		fill(layer.Weights, 1/math.Sqrt(3*float64(layer.Weights.Cols)))
	}
	for _, weights := range n.Recurrences {
		fill(weights, 1/math.Sqrt(3*float64(weights.Cols)))
	}
	total := floats.Sum(counts)
	for i, count := range counts {
		n.Output().Bias[i] = float32(math.Log(max(count, 0.5) / total))
	}
	return n
}

// scaled returns a copy of n whose weights, but not biases, are multiplied by scale.
func scaled(n *network.Network, scale float64) *network.Network {
	c := network.New(n.Shape())
	c.LogZ = n.LogZ
	copies := c.Matrices()
	for i, weights := range n.Matrices() {
		kernel.Scale(copies[i].Data, weights.Data, float32(scale))
	}
	for i, layer := range n.Layers {
		copy(c.Layers[i].Bias, layer.Bias)
	}
	return c
}
