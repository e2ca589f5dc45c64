package network

import (
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// An Evaluator scores n-grams under one network, from any number of goroutines.
type Evaluator struct {
	network *Network
	shape   Shape
	first   *foldedLayer
	deeper  []*kernel.Packed // the other hidden layers
	sum     Sum
	cache   *cache
}

// NewEvaluator packs n's weights. With shortlistOnly, the softmax leaves out
// the Outside unit, whose scores then mean nothing.
func NewEvaluator(n *Network, normalizer Normalizer, shortlistOnly bool) *Evaluator {
	firstOutput := Outside
	if shortlistOnly {
		firstOutput = Boundary
	}
	e := &Evaluator{network: n, shape: n.Shape(), first: newFoldedLayer(n), sum: normalizer(n, firstOutput)}
	for _, layer := range n.Layers[1 : len(n.Layers)-1] {
		e.deeper = append(e.deeper, kernel.PackTransposed(layer.Weights))
	}
	if !e.sum.cheap {
		e.cache = newCache(e.shape.Order - 1)
	}
	return e
}

// A Batch is the distinct n-grams to score, with one goroutine's scratch space.
type Batch struct {
	NGrams NGramSet // at least as long as any network's order

	groupedFor    struct{ order, inputs int }
	contexts      NGramSet
	first, next   []int32 // each context's n-grams, as a list that ends in -1
	context       []int32
	hidden, spare kernel.Matrix
	logZ, found   []float32
	missed        []int
}

// Reset empties b for n-grams of the given length.
func (b *Batch) Reset(order int) {
	b.NGrams.Reset(order)
	b.groupedFor.order = 0
}

// group lists the n-grams by context. Networks that read the same words share the result.
func (b *Batch) group(s Shape) {
	if b.groupedFor.order == s.Order && b.groupedFor.inputs == s.Inputs {
		return
	}
	b.groupedFor.order, b.groupedFor.inputs = s.Order, s.Inputs
	b.contexts.Reset(s.Order - 1)
	b.first, b.next = b.first[:0], b.next[:0]
	for i := range b.NGrams.Len() {
		ngram := b.NGrams.At(i)
		b.context = b.context[:0]
		for _, word := range ngram[len(ngram)-s.Order : len(ngram)-1] {
			b.context = append(b.context, Clip(word, s.Inputs))
		}
		c := b.contexts.Add(b.context)
		if int(c) == len(b.first) {
			b.first = append(b.first, -1)
		}
		b.next, b.first[c] = append(b.next, b.first[c]), int32(i)
	}
}

// Score appends the log probability of each n-gram's last word, or of Outside
// if that word has no output.
func (e *Evaluator) Score(out []float32, b *Batch) []float32 {
	// Enough rows to pay for reading the weights, and a whole number of tiles.
	const blockRows = 768
	b.group(e.shape)
	e.first.prepare(b.contexts.ids, &b.spare)
	start := len(out)
	out = slices.Grow(out, b.NGrams.Len())[:start+b.NGrams.Len()]
	for from := 0; from < b.contexts.Len(); from += blockRows {
		e.forward(b, from, min(blockRows, b.contexts.Len()-from))
		e.normalize(b, from)
		for row, logZ := range b.logZ {
			for i := b.first[from+row]; i >= 0; i = b.next[i] {
				ngram := b.NGrams.At(int(i))
				out[start+int(i)] = e.network.logit(b.hidden.Row(row), Clip(ngram[len(ngram)-1], e.shape.Outputs)) - logZ
			}
		}
	}
	return out
}

// forward sets b.hidden to the last hidden layer of some contexts.
func (e *Evaluator) forward(b *Batch, from, rows int) {
	b.hidden.Resize(rows, e.shape.Hidden[0])
	for row := range rows {
		e.first.apply(b.hidden.Row(row), b.contexts.At(from+row))
		kernel.Tanh(b.hidden.Row(row))
	}
	for i, weights := range e.deeper {
		b.spare.Resize(rows, weights.Cols)
		kernel.Product(b.spare, b.hidden, weights, e.network.Layers[i+1].Bias)
		b.hidden, b.spare = b.spare, b.hidden
		for row := range rows {
			kernel.Tanh(b.hidden.Row(row))
		}
	}
}

// normalize sets b.logZ for the rows of b.hidden, and computes only what the cache lacks.
func (e *Evaluator) normalize(b *Batch, from int) {
	b.logZ = slices.Grow(b.logZ[:0], b.hidden.Rows)[:b.hidden.Rows]
	if e.cache == nil {
		e.sum.logZ(b.logZ, b.hidden)
		return
	}
	b.missed = b.missed[:0]
	e.cache.Lock()
	for row := range b.logZ {
		var found bool
		if b.logZ[row], found = e.cache.get(b.contexts.At(from + row)); !found {
			b.missed = append(b.missed, row)
		}
	}
	e.cache.Unlock()

	b.spare.Resize(len(b.missed), b.hidden.Cols)
	for i, row := range b.missed {
		copy(b.spare.Row(i), b.hidden.Row(row))
	}
	b.found = slices.Grow(b.found[:0], len(b.missed))[:len(b.missed)]
	e.sum.logZ(b.found, b.spare)

	e.cache.Lock()
	defer e.cache.Unlock()
	for i, row := range b.missed {
		b.logZ[row] = b.found[i]
		e.cache.put(b.contexts.At(from+row), b.found[i])
	}
}
