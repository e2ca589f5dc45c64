package ngram

import (
	"math/bits"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
)

// distinct numbers the different n-grams of some sentences.
type distinct struct {
	grams  []gram   // grams[0] stands for the start of a sentence
	gramAt []uint32 // the n-gram that ends at each word, and at each end of a sentence

	words  *vocab.Table
	order  int
	padded []byte   // the current sentence, between a space and vocab.Padding
	recent []uint32 // n-grams by their hash; a collision only costs a second look-up
}

// A gram is a word with its context: as many words before it as the order
// allows, back to the start of the sentence.
type gram struct {
	word     int32  // or vocab.Absent
	previous uint32 // an n-gram that ends with this one's context
	sequel   sequel // what came next, the last time
}

// A sequel is an n-gram, with its last word as it was written.
type sequel struct {
	gram   uint32        // 0 if there is none
	length uint32        // of the word and the space before it
	text   vocab.Snippet // those, and the space after
}

func (d *distinct) reset(words *vocab.Table, order, sentences int) {
	d.words, d.order = words, order
	d.grams = append(d.grams[:0], gram{word: corpus.Start})
	d.gramAt = d.gramAt[:0]
	d.recent = buffer.Resized(d.recent, 1<<min(6+bits.Len(uint(sentences)), 14))
	clear(d.recent)
}

// add appends a sentence to gramAt. In an N-best list an n-gram mostly goes on
// as it did the last time, which takes one comparison of the text to confirm.
func (d *distinct) add(text string) {
	d.padded = append(d.padded[:0], ' ')
	d.padded = append(d.padded, text...)
	d.padded = append(d.padded, vocab.Padding...)
	at := uint32(0)
	offset := 0
	padded, gramAt := d.padded, d.gramAt // in registers
	for {
		s := &d.grams[at].sequel
		if s.gram != 0 && vocab.Cut(padded[offset:], int(s.length)+1) == s.text {
			at = s.gram
			offset += int(s.length)
			gramAt = append(gramAt, s.gram)
			continue
		}
		word, length := d.words.Next(padded[offset:])
		if length == 0 {
			break
		}
		next := d.find(at, word)
		if length < vocab.SnippetSize {
			d.grams[at].sequel = sequel{next, uint32(length), vocab.Cut(padded[offset:], length+1)}
		}
		at = next
		offset += length
		gramAt = append(gramAt, next)
	}
	d.gramAt = append(gramAt, d.find(at, corpus.End))
}

// find returns the n-gram that word makes after previous, which may be new.
func (d *distinct) find(previous uint32, word int32) uint32 {
	const multiplier = 0x9e3779b97f4a7c15
	grams := d.grams
	hash := uint64(word) * multiplier
	for g, n := previous, 1; n < d.order && g != 0; g, n = grams[g].previous, n+1 {
		hash = (hash + uint64(grams[g].word)) * multiplier
	}
	seen := &d.recent[int(hash>>48)&(len(d.recent)-1)]
	g := &grams[*seen]
	if g.word != word || !d.sameContext(g.previous, previous) {
		*seen = uint32(len(grams))
		d.grams = append(grams, gram{word: word, previous: previous})
	}
	return *seen
}

// sameContext reports whether two n-grams differ in their oldest word at most.
func (d *distinct) sameContext(a, b uint32) bool {
	for n := 1; n < d.order && a != b; n++ {
		if d.grams[a].word != d.grams[b].word {
			return false
		}
		a, b = d.grams[a].previous, d.grams[b].previous
	}
	return true
}
