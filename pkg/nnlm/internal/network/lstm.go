package network

import "github.com/shortlist-mt/shortlist/internal/compute/kernel"

// Gates is how many units an LSTM layer has for each of its cells.
const Gates = 4

// SplitGates returns the four parts of an LSTM layer's units.
func SplitGates(units []float32) (input, forget, output, candidate []float32) {
	n := len(units) / Gates
	return units[:n], units[n:][:n], units[2*n:][:n], units[3*n:][:n]
}

// LSTM takes a layer's cells one word on (Hochreiter and Schmidhuber 1997; Gers et al. 2000):
//
//	i, f, o = σ(their sums)     g = tanh(its sum)
//	c       = f × c + i × g
//	h       = o × tanh c
//
// The gates come in as sums, and are left as i, f, o and g.
func LSTM(gates, cells, hidden []float32) {
	sigmoids := gates[:3*len(cells)]
	kernel.Scale(sigmoids, sigmoids, 0.5) // σ(x) = (1 + tanh(x/2)) / 2
	kernel.Tanh(gates)
	input, forget, output, candidate := SplitGates(gates)
	for k := range input {
		input[k] = 0.5 + 0.5*input[k]
		forget[k] = 0.5 + 0.5*forget[k]
		output[k] = 0.5 + 0.5*output[k]
		cells[k] = forget[k]*cells[k] + input[k]*candidate[k]
	}
	copy(hidden, cells)
	kernel.Tanh(hidden)
	kernel.Multiply(hidden, output)
}
