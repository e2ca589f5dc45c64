package network

import "github.com/shortlist-mt/shortlist/internal/compute/kernel"

// An Evaluator scores n-grams under one network, from any number of goroutines.
type Evaluator struct {
	network *Network
	shape   Shape
	folded  *foldedTable     // the projection and the first hidden layer
	deeper  []*kernel.Packed // the other hidden layers' weights
	sum     Sum
	cache   *cache // nil if the sum is cheap
}

// NewEvaluator packs n's weights. With shortlistOnly, the softmax leaves out
// the Outside unit, whose scores then mean nothing.
func NewEvaluator(n *Network, normalizer Normalizer, shortlistOnly bool) *Evaluator {
	firstOutput := Outside
	if shortlistOnly {
		firstOutput = Boundary
	}
	e := &Evaluator{network: n, shape: n.Shape(), folded: newFoldedTable(n), sum: normalizer(n, firstOutput)}
	for _, layer := range n.Layers[1 : len(n.Layers)-1] {
		e.deeper = append(e.deeper, kernel.PackTransposed(layer.Weights))
	}
	if !e.sum.cheap {
		e.cache = newCache(e.shape.Order - 1)
	}
	return e
}

// Score sets the log probability of each n-gram's last word, or of Outside if that word has no output.
func (e *Evaluator) Score(logProbs []float32, b *Batch) {
	// Enough rows to pay for reading the weights, and a whole number of tiles.
	const blockRows = 768
	b.group(e.shape)
	e.folded.prepare(b.contexts.ids, &b.spare)
	for from := 0; from < b.contexts.Len(); from += blockRows {
		e.forward(logProbs, b, from, min(blockRows, b.contexts.Len()-from))
	}
}

// forward is the forward pass (Bengio et al. 2003; Schwenk 2007), with a row for each context from "from" on:
//
//	h₁       = tanh(b₁ + W₁·[projection of each context word])
//	hₖ       = tanh(bₖ + Wₖ·hₖ₋₁)
//	logit(w) = b[w] + W[w]·h, of the output layer and the last h
//	log P(w) = logit(w) − log Z, where Z = Σ exp logit(v) over all outputs v
func (e *Evaluator) forward(logProbs []float32, b *Batch, from, rows int) {
	layers := e.network.Layers

	// The first layer. What a word adds to it from each position is in the folded table.
	b.hidden.Resize(rows, e.shape.Hidden[0]) // [rows × units]
	for row := range rows {
		units := b.hidden.Row(row)
		copy(units, layers[0].Bias)
		for position, word := range b.contexts.At(from + row) {
			kernel.ScaleAdd(units, 1, e.folded.at(word, position), 1) // [units] += [units]
		}
		kernel.Tanh(units)
	}

	// The deeper layers.
	for i, weights := range e.deeper {
		b.spare.Resize(rows, weights.Cols)
		kernel.Product(b.spare, b.hidden, weights, layers[i+1].Bias) // [rows × units] = [rows × below]·[below × units]
		for row := range rows {
			kernel.Tanh(b.spare.Row(row))
		}
		b.hidden, b.spare = b.spare, b.hidden
	}

	// The normaliser, which is nearly all the work: [rows] from [rows × units]·[units × outputs].
	b.logZ = resize(b.logZ, rows)
	if e.cache == nil {
		e.sum.logZ(b.logZ, b.hidden)
	} else {
		e.cache.normalize(b, from, e.sum)
	}

	// The output layer, for just the words that were asked for.
	output := e.network.Output()
	for row, logZ := range b.logZ {
		for i := b.first[from+row]; i != endOfGroup; i = b.next[i] {
			word := Clip(b.NGrams.Last(int(i)), e.shape.Outputs)
			logit := kernel.Dot(b.hidden.Row(row), output.Weights.Row(int(word))) + output.Bias[word] // [units]·[units]
			logProbs[i] = logit - logZ
		}
	}
}
