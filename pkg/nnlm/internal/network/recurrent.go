package network

import (
	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/internal/compute/prefix"
)

// A forest is a batch's sentences as a recurrent network reads them: a node for each distinct
// sequence of contexts. It is evaluated a level at a time, so only two levels have states.
type forest struct {
	tree   prefix.Tree
	byNode groups

	before, now []state // [layer]
	rowOf       []int32 // each node's row in the states of its level
	gates       kernel.Matrix
	waiting     []int32 // the nodes whose last layer is in Batch.hidden
}

// A state is what an LSTM layer has made of some beginnings, with a row for each.
type state struct{ cells, hidden kernel.Matrix }

func (b *Batch) plant() {
	b.tree.Reset()
	b.byNode.reset()
	start := 0
	for _, end := range b.Ends {
		node := int32(prefix.Root)
		for _, context := range b.contextOf[start:end] {
			node = b.tree.Child(node, context)
			b.byNode.add(node)
		}
		start = end
	}
	b.rowOf = buffer.Resized(b.rowOf, len(b.tree.Nodes))
}

func (e *Evaluator) scoreTree(logProbs []float32, b *Batch) {
	b.plant()
	layers := len(e.shape.Hidden)
	b.before, b.now = buffer.Resized(b.before, layers), buffer.Resized(b.now, layers)
	// The normaliser waits for a full block, however narrow the levels are.
	b.hidden.Resize(blockRows, e.shape.Hidden[layers-1])
	for _, level := range b.tree.Levels() {
		b.before, b.now = b.now, b.before
		for i, cells := range e.shape.Hidden {
			b.now[i].cells.Resize(len(level), cells)
			b.now[i].hidden.Resize(len(level), cells)
		}
		const stepRows = 96 // their gates stay in the second-level cache
		for from := 0; from < len(level); from += stepRows {
			e.step(b, level[from:min(from+stepRows, len(level))], from)
		}
		for row, node := range level {
			b.rowOf[node] = int32(row)
			copy(b.hidden.Row(len(b.waiting)), b.now[layers-1].hidden.Row(row))
			b.waiting = append(b.waiting, node)
			if len(b.waiting) == blockRows {
				e.predictWaiting(logProbs, b)
			}
		}
	}
	e.predictWaiting(logProbs, b)
}

// step is the recurrent step, for some nodes of a level. Their states go in the rows from "from" on.
func (e *Evaluator) step(b *Batch, nodes []int32, from int) {
	rows := len(nodes)
	var below kernel.Matrix
	for layer, recurrence := range e.recurrences {
		cells := b.now[layer].cells.RowRange(from, from+rows)   // [rows × cells]
		hidden := b.now[layer].hidden.RowRange(from, from+rows) // [rows × cells]

		// Each node starts from its parent's state, and a sentence from zeros.
		for row, node := range nodes {
			parent := b.tree.Nodes[node].Parent
			if parent == prefix.Root {
				clear(cells.Row(row))
				clear(hidden.Row(row))
				continue
			}
			copy(cells.Row(row), b.before[layer].cells.Row(int(b.rowOf[parent])))
			copy(hidden.Row(row), b.before[layer].hidden.Row(int(b.rowOf[parent])))
		}

		// gates = b + W·x + U·h, where x is the context's projections or the layer below.
		b.gates.Resize(rows, recurrence.Cols) // [rows × 4 cells]
		if layer == 0 {
			for row, node := range nodes {
				e.firstLayer(b.gates.Row(row), b.contexts.At(int(b.tree.Nodes[node].Symbol)))
			}
		} else {
			kernel.Product(b.gates, below, e.deeper[layer-1], e.network.Layers[layer].Bias)
		}
		kernel.AddProduct(b.gates, hidden, recurrence)

		for row := range rows {
			LSTM(b.gates.Row(row), cells.Row(row), hidden.Row(row))
		}
		below = hidden
	}
}

func (e *Evaluator) predictWaiting(logProbs []float32, b *Batch) {
	b.logZ = buffer.Resized(b.logZ, len(b.waiting))
	e.sum.logZ(b.logZ, b.hidden.RowRange(0, len(b.waiting)))
	for row, node := range b.waiting {
		e.predict(logProbs, b, row, &b.byNode, node)
	}
	b.waiting = b.waiting[:0]
}
