package network

import (
	"slices"
	"sync/atomic"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// A foldedLayer is the projection and the first layer in one. Both are linear,
// so what a word adds to the layer from each position is computed only once: when
// the word is first met, so that a short input does not wait for the whole table.
type foldedLayer struct {
	projection kernel.Matrix
	weights    kernel.Packed // projection × (position, unit)
	bias       []float32
	words      []atomic.Pointer[[]float32] // (position, unit)
}

func newFoldedLayer(n *Network) *foldedLayer {
	first, size := n.Layers[0], n.Projection.Cols
	f := &foldedLayer{projection: n.Projection, bias: first.Bias, words: make([]atomic.Pointer[[]float32], n.Projection.Rows)}
	positions := first.Weights.Cols / size
	f.weights.Resize(size, positions*len(f.bias))
	for i := range positions {
		f.weights.SetCols(i*len(f.bias), first.Weights.ColRange(i*size, (i+1)*size))
	}
	return f
}

// prepare folds those of the words that are new. Two goroutines may fold the
// same one, which does no harm.
func (f *foldedLayer) prepare(words []int32, scratch *kernel.Matrix) {
	var missing []int32
	for _, word := range words {
		if f.words[word].Load() == nil {
			missing = append(missing, word)
		}
	}
	slices.Sort(missing)
	missing = slices.Compact(missing)
	scratch.Resize(len(missing), f.projection.Cols)
	for i, word := range missing {
		copy(scratch.Row(i), f.projection.Row(int(word)))
	}
	folded := kernel.Dense(len(missing), f.weights.Cols)
	kernel.Product(folded, *scratch, &f.weights, nil)
	for i, word := range missing {
		f.words[word].Store(new(folded.Row(i)))
	}
}

// apply sets out to the first layer's input for a context of prepared words.
func (f *foldedLayer) apply(out []float32, context []int32) {
	copy(out, f.bias)
	for i, word := range context {
		kernel.ScaleAdd(out, 1, (*f.words[word].Load())[i*len(out):][:len(out)], 1)
	}
}
