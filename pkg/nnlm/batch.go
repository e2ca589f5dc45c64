package nnlm

import (
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A batch is the sentences of one call to Score, as the n-grams that end at each word and each end of a sentence.
type batch struct {
	network.Batch
	sentences []lm.Sentence
	asked     []int32 // each word's n-gram

	encoder vocab.Encoder
	padded  []int32 // a sentence between boundaries
}

// read gathers the distinct n-grams, and appends where each sentence ends. Those
// in the stretches that a sentence shares with the one before need no look-up.
func (b *batch) read(sentences []lm.Sentence, order int, ends []int) []int {
	b.Reset(order)
	b.encoder.Reset()
	b.sentences = sentences
	b.asked, b.padded = b.asked[:0], b.padded[:0]
	context := order - 1
	for range context {
		b.padded = append(b.padded, network.Boundary)
	}
	previousStart := 0
	for _, sentence := range sentences {
		ids, head, tail := b.encoder.Encode(sentence.Text)
		b.padded = append(b.padded[:context], ids...)
		b.padded = append(b.padded, network.Boundary)
		start := len(b.asked)
		sharedEnding := max(tail+1-context, 0)
		b.asked = append(b.asked, b.asked[previousStart:previousStart+head]...)
		for at := head; at < len(ids)+1-sharedEnding; at++ {
			b.asked = append(b.asked, b.NGrams.Add(b.padded[at:at+order]))
		}
		b.asked = append(b.asked, b.asked[start-sharedEnding:start]...)
		previousStart = start
		ends = append(ends, len(b.asked))
	}
	return ends
}

// separate gives every word an n-gram of its own, in the order of the
// sentences, for a member that can tell equal n-grams apart.
func (b *batch) separate() {
	b.NGrams.Select(b.asked)
	for i := range b.asked {
		b.asked[i] = int32(i)
	}
}
