package ngram

import (
	"math"
	"slices"
	"sync"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

// Normalized reports true: the scores are log probabilities.
func (m *Model) Normalized() bool { return true }

// Score implements [lm.Model]. A literal <s> or </s> is an unknown word.
func (m *Model) Score(sentences []lm.Sentence, out *lm.Scores) error {
	return m.raw.Score(sentences, out)
}

func (p prepared) Score(sentences []lm.Sentence, out *lm.Scores) error {
	p.model.score(sentences, out, p.model.fill)
	return nil
}

func (m *Model) fill(b *batch) {
	if m.foreign != nil {
		m.foreign.fill(b)
		return
	}
	b.lookUp(m.trie)
	b.backOff(m.trie)
}

// batchWords bounds the memory of a call, and still spans a long N-best list.
const batchWords = 1 << 16

// A batch is some sentences being scored. An N-best list repeats each n-gram
// many times, so only the distinct ones are looked up, and those all together,
// one order after another.
type batch struct {
	distinct

	// These hold one entry for each distinct n-gram.
	nodes    [][]uint32 // nodes[k]: its last k+1 words in the trie, or trie.None
	logProbs []float64  // base 10
	scores   []lm.Word

	waiting  []uint32 // scratch for backOff
	terms    terms
	backoffs []float32 // and for a foreign model
}

var batches = sync.Pool{New: func() any { return new(batch) }}

// score leaves it to fill to set the logProbs of each batch.
func (m *Model) score(sentences []lm.Sentence, out *lm.Scores, fill func(*batch)) {
	b := batches.Get().(*batch)
	defer batches.Put(b)
	out.Reset()
	for len(sentences) > 0 {
		b.reset(m.ids, m.order, len(sentences))
		for ; len(sentences) > 0 && len(b.gramAt) < batchWords; sentences = sentences[1:] {
			b.add(sentences[0].Text)
			out.Ends = append(out.Ends, len(out.Words)+len(b.gramAt))
		}
		b.logProbs = buffer.Resized(b.logProbs, len(b.grams))
		fill(b)
		out.Words = b.appendScores(out.Words)
	}
}

// lookUp fills nodes. It tries every order, since a pruned model can hold an
// n-gram without its suffix.
func (b *batch) lookUp(t *trie.Trie) {
	grams := b.grams
	b.nodes = buffer.Resized(b.nodes, len(t.Levels))
	words := buffer.Resized(b.nodes[0], len(grams))
	for g := range grams {
		words[g] = uint32(max(grams[g].word, corpus.Unknown))
	}
	b.nodes[0] = words
	for k, parents := range b.nodes[:len(t.Levels)-1] {
		nodes := buffer.Resized(b.nodes[k+1], len(grams))
		for g := range grams {
			nodes[g] = parents[grams[g].previous]
		}
		nodes[0] = trie.None // nothing comes before the start of a sentence
		t.ChildOfEach(k, nodes, words)
		b.nodes[k+1] = nodes
	}
}

// backOff sets logProbs from each n-gram's longest ending that the model holds,
// and the back-off weights of the longer contexts (Katz 1987):
//
//	log p(w|h) = log backoff(h) + log p(w|h without its oldest word), unless the model holds hw
func (b *batch) backOff(t *trie.Trie) {
	clear(b.logProbs)
	b.waiting = buffer.Resized(b.waiting, len(b.grams))
	for g := range b.waiting {
		b.waiting[g] = uint32(g)
	}
	for k, nodes := range slices.Backward(b.nodes) {
		b.waiting = b.terms.take(b.waiting, nodes)
		b.terms.addTo(b.logProbs, t.Levels[k].LogProb)
		if k > 0 {
			b.terms.takeContexts(b.waiting, b.grams, b.nodes[k-1])
			b.terms.addTo(b.logProbs, t.Levels[k-1].Backoff)
		}
	}
}

func (b *batch) appendScores(words []lm.Word) []lm.Word {
	b.scores = buffer.Resized(b.scores, len(b.grams))
	for g := 1; g < len(b.grams); g++ {
		b.scores[g] = lm.Word{LogProb: float32(b.logProbs[g] * math.Ln10), Unknown: b.grams[g].word == vocab.Absent}
	}
	words = slices.Grow(words, len(b.gramAt))[:len(words)+len(b.gramAt)]
	added := words[len(words)-len(b.gramAt):]
	scores := b.scores
	for i, g := range b.gramAt {
		added[i] = scores[g]
	}
	return words
}
