package network

import (
	"math"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// A Normalizer prepares the sum over a network's outputs, from first on.
type Normalizer func(n *Network, first int) Sum

// A Sum finds the log of the softmax's denominator for each row of the last hidden layer.
type Sum struct {
	logZ  func(out []float32, hidden kernel.Matrix)
	cheap bool // not worth a cache
}

// Exact sums in float32.
func Exact(n *Network, first int) Sum {
	weights, bias := n.outputsFrom(first)
	packed := kernel.PackTransposed(weights)
	return Sum{logZ: func(out []float32, hidden kernel.Matrix) { kernel.LogSumExp(out, hidden, packed, bias) }}
}

// Int8 sums in 8 bits.
func Int8(n *Network, first int) Sum {
	return Sum{logZ: kernel.QuantizeTransposed(n.outputsFrom(first)).LogSumExp}
}

// None takes the sum to be its mean on the validation text.
func None(n *Network, first int) Sum {
	output := n.Output()
	return Sum{cheap: true, logZ: func(out []float32, hidden kernel.Matrix) {
		for i := range hidden.Rows {
			logZ := n.LogZ.Mean
			if first > Outside {
				// The estimate of P(outside) is rough, and could pass 1.
				logit := kernel.Dot(hidden.Row(i), output.Weights.Row(Outside)) + output.Bias[Outside]
				outside := math.Exp(float64(logit) - logZ)
				logZ += math.Log1p(-min(outside, 0.9))
			}
			out[i] = float32(logZ)
		}
	}}
}

func (n *Network) outputsFrom(first int) (kernel.Matrix, []float32) {
	output := n.Output()
	return output.Weights.RowRange(first, len(output.Bias)), output.Bias[first:]
}
