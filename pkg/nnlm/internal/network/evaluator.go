package network

import (
	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// blockRows is enough rows to pay for reading the weights, and a whole number of tiles.
const blockRows = 768

// An Evaluator scores n-grams under one network, from any number of goroutines.
type Evaluator struct {
	network     *Network
	shape       Shape
	folded      []*foldedTable   // the projection and the first hidden layer
	deeper      []*kernel.Packed // the other hidden layers' weights
	recurrences []*kernel.Packed
	sum         Sum
	cache       *cache // nil if the sum is cheap, or contexts seldom come again
}

// NewEvaluator packs n's weights. With shortlistOnly, the softmax leaves out
// the Outside unit, whose scores then mean nothing.
func NewEvaluator(n *Network, normalizer Normalizer, shortlistOnly bool) *Evaluator {
	firstOutput := Outside
	if shortlistOnly {
		firstOutput = Boundary
	}
	e := &Evaluator{network: n, shape: n.Shape(), folded: foldedTables(n), sum: normalizer(n, firstOutput)}
	for _, layer := range n.Layers[1 : len(n.Layers)-1] {
		e.deeper = append(e.deeper, kernel.PackTransposed(layer.Weights))
	}
	for _, weights := range n.Recurrences {
		e.recurrences = append(e.recurrences, kernel.PackTransposed(weights))
	}
	if !e.sum.cheap && !e.shape.Recurrent {
		e.cache = newCache(e.shape.Context())
	}
	return e
}

// Score sets the log probability of each n-gram's last word, or of Outside if that word has no output.
func (e *Evaluator) Score(logProbs []float32, b *Batch) {
	b.group(e.shape)
	for _, table := range e.folded {
		table.prepare(&b.contexts, &b.spare)
	}
	if e.shape.Recurrent {
		e.scoreTree(logProbs, b)
		return
	}
	for from := 0; from < b.contexts.Len(); from += blockRows {
		e.forward(logProbs, b, from, min(blockRows, b.contexts.Len()-from))
	}
}

// forward is the feed-forward pass (Bengio et al. 2003; Schwenk 2007), with a row for each context from "from" on:
//
//	h₁ = tanh(b₁ + W₁·[projection of each context word])
//	hₖ = tanh(bₖ + Wₖ·hₖ₋₁)
func (e *Evaluator) forward(logProbs []float32, b *Batch, from, rows int) {
	b.hidden.Resize(rows, e.shape.Hidden[0]) // [rows × units]
	for row := range rows {
		e.firstLayer(b.hidden.Row(row), b.contexts.At(from+row))
		kernel.Tanh(b.hidden.Row(row))
	}

	for i, weights := range e.deeper {
		b.spare.Resize(rows, weights.Cols)
		// [rows × units] = [rows × below]·[below × units]
		kernel.Product(b.spare, b.hidden, weights, e.network.Layers[i+1].Bias)
		for row := range rows {
			kernel.Tanh(b.spare.Row(row))
		}
		b.hidden, b.spare = b.spare, b.hidden
	}

	// The normaliser, which is nearly all the work: [rows] from [rows × units]·[units × outputs].
	b.logZ = buffer.Resized(b.logZ, rows)
	if e.cache == nil {
		e.sum.logZ(b.logZ, b.hidden)
	} else {
		e.cache.normalize(b, from, e.sum)
	}
	for row := range rows {
		e.predict(logProbs, b, row, &b.byContext, int32(from+row))
	}
}

// firstLayer sets each unit's sum. What a word adds to it from each position is in a folded table.
func (e *Evaluator) firstLayer(units []float32, context []int32) {
	copy(units, e.network.Layers[0].Bias)
	for _, table := range e.folded {
		table.add(units, context)
	}
}

// predict is the output layer, for a row h of b.hidden and just the words that a group asks for:
//
//	logit(w) = b[w] + W[w]·h
//	log P(w) = logit(w) − log Z, where Z = Σ exp logit(v) over all outputs v
func (e *Evaluator) predict(logProbs []float32, b *Batch, row int, asked *groups, group int32) {
	output := e.network.Output()
	for i := asked.first[group]; i != endOfGroup; i = asked.next[i] {
		word := Clip(b.NGrams.Last(int(i)), e.shape.Outputs)
		logit := kernel.Dot(b.hidden.Row(row), output.Weights.Row(int(word))) + output.Bias[word]
		logProbs[i] = logit - b.logZ[row]
	}
}
