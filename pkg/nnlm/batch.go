package nnlm

import (
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A batch is the sentences of one call to Score, as the n-grams that end at each word and each end of a sentence.
type batch struct {
	network.Batch
	asked []int32 // each word's n-gram

	encoder, sourceEncoder vocab.Encoder
	padded, paddedSource   []int32 // a sentence between boundaries
	anchors                []int
	ngram                  []int32
}

func (b *batch) reset(order, window int) {
	b.Reset(order, window)
	b.encoder.Reset()
	b.sourceEncoder.Reset()
	b.asked, b.padded = b.asked[:0], b.padded[:0]
	for range order - 1 {
		b.padded = append(b.padded, network.Boundary)
	}
}

func (b *batch) pad(ids []int32, order int) {
	b.padded = append(b.padded[:order-1], ids...)
	b.padded = append(b.padded, network.Boundary)
}

// read gathers the distinct n-grams. Those in the stretches that a sentence shares with the one before need no look-up.
func (b *batch) read(sentences []lm.Sentence, order int) {
	b.reset(order, 0)
	context := order - 1
	previousStart := 0
	for _, sentence := range sentences {
		ids, head, tail := b.encoder.Encode(sentence.Text)
		b.pad(ids, order)
		start := len(b.asked)
		sharedEnding := max(tail+1-context, 0)
		b.asked = append(b.asked, b.asked[previousStart:previousStart+head]...)
		for at := head; at < len(ids)+1-sharedEnding; at++ {
			b.asked = append(b.asked, b.NGrams.Add(b.padded[at:at+order]))
		}
		b.asked = append(b.asked, b.asked[start-sharedEnding:start]...)
		previousStart = start
		b.Ends = append(b.Ends, len(b.asked))
	}
}

// readLinked is read for joint networks, whose n-grams begin with a window of the source.
func (b *batch) readLinked(sentences []lm.Sentence, order, window int) (err error) {
	b.reset(order, window)
	gap := margin(window)
	for i, sentence := range sentences {
		ids, _, _ := b.encoder.Encode(sentence.Text)
		b.pad(ids, order)
		source, _, _ := b.sourceEncoder.Encode(sentence.Source)
		b.paddedSource = append(b.paddedSource[:0], gap[1:]...)
		b.paddedSource = append(b.paddedSource, source...)
		b.paddedSource = append(b.paddedSource, gap...)
		b.anchors, err = appendAnchors(b.anchors[:0], sentence.Links, len(source), len(ids))
		if err != nil {
			return &lm.SentenceError{Index: i, Err: err}
		}
		for at, anchor := range b.anchors {
			b.ngram = append(b.ngram[:0], b.paddedSource[anchor:anchor+window]...)
			b.ngram = append(b.ngram, b.padded[at:at+order]...)
			b.asked = append(b.asked, b.NGrams.Add(b.ngram))
		}
		b.Ends = append(b.Ends, len(b.asked))
	}
	return nil
}

// separate gives every word an n-gram of its own, in the order of the
// sentences, for a recurrent network, which can tell equal n-grams apart.
func (b *batch) separate() {
	b.NGrams.Select(b.asked)
	for i := range b.asked {
		b.asked[i] = int32(i)
	}
}
