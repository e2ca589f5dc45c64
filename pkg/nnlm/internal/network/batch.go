package network

import (
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// A Batch is the n-grams to score, with one goroutine's scratch space.
type Batch struct {
	NGrams NGramSet // at least as long as any network's order

	// The n-grams by context. Those of context c are first[c], next[first[c]], and so on up to endOfGroup.
	groupedFor  struct{ order, inputs int }
	contexts    NGramSet
	first, next []int32

	context        []int32
	hidden, spare  kernel.Matrix
	logZ, computed []float32
	missed         []int // the rows whose log Z the cache lacks
}

const endOfGroup = -1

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
			b.first = append(b.first, endOfGroup)
		}
		b.next = append(b.next, b.first[c])
		b.first[c] = int32(i)
	}
}

// resize returns s with n elements, whatever they hold.
func resize(s []float32, n int) []float32 { return slices.Grow(s[:0], n)[:n] }
