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
	from, to   int                         // the positions of a context that these words fill
	words      []atomic.Pointer[[]float32] // [inputs][(position, unit)]
}

// foldedTables returns the table of the previous words, and that of the source's if n reads them.
func foldedTables(n *Network) []*foldedTable {
	s, weights := n.Shape(), n.Layers[0].Weights
	tables := []*foldedTable{newFoldedTable(n.Projection.RowRange(0, s.Inputs), weights, s.Window, s.Context())}
	if s.Window > 0 {
		tables = append(tables, newFoldedTable(n.Projection.RowRange(s.Inputs, n.Projection.Rows), weights, 0, s.Window))
	}
	return tables
}

// newFoldedTable takes weights of [units × (position, size)].
func newFoldedTable(projection, weights kernel.Matrix, from, to int) *foldedTable {
	size := projection.Cols
	f := &foldedTable{projection: projection, units: weights.Rows, from: from, to: to}
	f.words = make([]atomic.Pointer[[]float32], projection.Rows)
	f.weights.Resize(size, (to-from)*f.units)
	for i := from; i < to; i++ {
		f.weights.SetCols((i-from)*f.units, weights.ColRange(i*size, (i+1)*size))
	}
	return f
}

// prepare folds those of the contexts' words that are new. Two goroutines may fold the
// same one, which does no harm.
func (f *foldedTable) prepare(contexts *NGramSet, scratch *kernel.Matrix) {
	var missing []int32
	for c := range contexts.Len() {
		for _, word := range contexts.At(c)[f.from:f.to] {
			if f.words[word].Load() == nil {
				missing = append(missing, word)
			}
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

// add adds to each unit what the words of a prepared context give it.
func (f *foldedTable) add(units []float32, context []int32) {
	for position, word := range context[f.from:f.to] {
		kernel.ScaleAdd(units, 1, (*f.words[word].Load())[position*f.units:][:f.units], 1)
	}
}
