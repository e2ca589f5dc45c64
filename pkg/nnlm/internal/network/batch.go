package network

import (
	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// A Batch is the n-grams to score, with one goroutine's scratch space.
type Batch struct {
	// Each n-gram is a window of source words, the previous words, and the word
	// to score. Both parts of its context are at least as long as any network's.
	NGrams NGramSet
	// A recurrent network needs an n-gram for each word of each sentence, in order. Ends is where the sentences stop.
	Ends []int

	window     int
	groupedFor contextKind
	contexts   NGramSet // the distinct ones, as a network reads them
	contextOf  []int32  // [n-gram]
	byContext  groups
	context    []int32

	hidden, spare  kernel.Matrix
	logZ, computed []float32
	missed         []int // the rows whose log Z the cache lacks
	forest
}

// Networks of one contextKind read the same words.
type contextKind struct{ order, inputs, window, sourceInputs int }

// Reset empties b for n-grams of the given order, after so many source words.
func (b *Batch) Reset(order, window int) {
	b.NGrams.Reset(window + order)
	b.Ends = b.Ends[:0]
	b.window = window
	b.groupedFor = contextKind{}
}

// group lists the n-grams by context. Networks that read the same words share the result.
func (b *Batch) group(s Shape) {
	kind := contextKind{s.Order, s.Inputs, s.Window, s.SourceInputs}
	if b.groupedFor == kind {
		return
	}
	b.groupedFor = kind
	b.contexts.Reset(s.Context())
	b.contextOf = b.contextOf[:0]
	b.byContext.reset()
	for i := range b.NGrams.Len() {
		ngram := b.NGrams.At(i)
		b.context = b.context[:0]
		for _, word := range ngram[(b.window-s.Window)/2:][:s.Window] {
			b.context = append(b.context, Clip(word, s.SourceInputs))
		}
		for _, word := range ngram[len(ngram)-s.Order : len(ngram)-1] {
			b.context = append(b.context, Clip(word, s.Inputs))
		}
		c := b.contexts.Add(b.context)
		b.contextOf = append(b.contextOf, c)
		b.byContext.add(c)
	}
}

// groups sorts n-grams by the softmax that scores them. Those of
// group g are first[g], next[first[g]], and so on up to endOfGroup.
type groups struct{ first, next []int32 }

const endOfGroup = -1

func (g *groups) reset() { g.first, g.next = g.first[:0], g.next[:0] }

// add puts the next n-gram in a group. Groups are numbered as they first come.
func (g *groups) add(group int32) {
	if int(group) == len(g.first) {
		g.first = append(g.first, endOfGroup)
	}
	g.next = append(g.next, g.first[group])
	g.first[group] = int32(len(g.next) - 1)
}
