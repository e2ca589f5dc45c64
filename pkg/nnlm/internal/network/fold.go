package network

import (
	"slices"
	"sync/atomic"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// A foldedTable is the projection and the first layer's weights in one (Devlin et al. 2014). Both are
// linear, so what a word adds to the layer from each position is computed only once: when
// the word is first met, so that a short input does not wait for the whole table.
type foldedTable struct {
	projection kernel.Matrix // [inputs × size]
	weights    kernel.Packed // [size × (position, unit)]
	units      int
	words      []atomic.Pointer[[]float32] // [inputs][(position, unit)]
}

func newFoldedTable(n *Network) *foldedTable {
	weights := n.Layers[0].Weights // [units × (position, size)]
	size := n.Projection.Cols
	positions := weights.Cols / size
	f := &foldedTable{projection: n.Projection, units: weights.Rows}
	f.words = make([]atomic.Pointer[[]float32], n.Projection.Rows)
	f.weights.Resize(size, positions*f.units)
	for i := range positions {
		f.weights.SetCols(i*f.units, weights.ColRange(i*size, (i+1)*size))
	}
	return f
}

// prepare folds those of the words that are new. Two goroutines may fold the
// same one, which does no harm.
func (f *foldedTable) prepare(words []int32, scratch *kernel.Matrix) {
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

// at returns what a prepared word adds to each unit from a position of the context.
func (f *foldedTable) at(word int32, position int) []float32 {
	return (*f.words[word].Load())[position*f.units:][:f.units]
}
