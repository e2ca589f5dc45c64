package ngram

import (
	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

// terms lists the n-grams whose scores take a number from one level of the trie, and the node of each.
// Listing them first, with no branches, leaves a loop whose waits for memory overlap.
type terms struct {
	grams, nodes []uint32
	values       []float32
}

// take lists those of waiting that have a node, and returns the others in their place.
func (t *terms) take(waiting, nodeOf []uint32) (others []uint32) {
	grams, nodes := buffer.Resized(t.grams, len(waiting)), buffer.Resized(t.nodes, len(waiting))
	taken := 0
	for i, g := range waiting {
		node := nodeOf[g]
		grams[taken], nodes[taken], waiting[i-taken] = g, node, g
		if node != trie.None {
			taken++
		}
	}
	t.grams, t.nodes = grams[:taken], nodes[:taken]
	return waiting[:len(waiting)-taken]
}

// takeContexts lists those of waiting whose context has a node.
func (t *terms) takeContexts(waiting []uint32, all []gram, nodeOf []uint32) {
	grams, nodes := buffer.Resized(t.grams, len(waiting)), buffer.Resized(t.nodes, len(waiting))
	taken := 0
	for _, g := range waiting {
		node := nodeOf[all[g].previous]
		grams[taken], nodes[taken] = g, node
		if node != trie.None {
			taken++
		}
	}
	t.grams, t.nodes = grams[:taken], nodes[:taken]
}

func (t *terms) addTo(logProbs []float64, level []float32) {
	values := buffer.Resized(t.values, len(t.nodes))
	for i, node := range t.nodes {
		values[i] = level[node]
	}
	for i, g := range t.grams {
		logProbs[g] += float64(values[i])
	}
	t.values = values
}
