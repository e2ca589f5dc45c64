package metric

import (
	"hash/maphash"
	"sync"
	"unicode"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A symbol is a character, or the hash of a word or of an n-gram. Comparing
// 64-bit hashes spares a vocabulary; the chance that two in one sentence
// collide is about 1 in 10^13.
type symbol = uint64

// A splitter appends the symbols of a text to dst.
type splitter func(dst []symbol, text string) []symbol

var wordSeed = maphash.MakeSeed()

func wordSymbol(word string) symbol {
	return maphash.String(wordSeed, word)
}

func splitWords(dst []symbol, text string) []symbol {
	for word, rest := textio.NextWord(text); word != ""; word, rest = textio.NextWord(rest) {
		dst = append(dst, wordSymbol(word))
	}
	return dst
}

// splitLetters gives the characters that are not white space of any kind.
func splitLetters(dst []symbol, text string) []symbol {
	for _, r := range text {
		if r > ' ' && r < 0x80 || !unicode.IsSpace(r) {
			dst = append(dst, symbol(r))
		}
	}
	return dst
}

// splitCharacters gives the characters of the words, with one space between words.
func splitCharacters(dst []symbol, text string) []symbol {
	start := len(dst)
	for word, rest := textio.NextWord(text); word != ""; word, rest = textio.NextWord(rest) {
		if len(dst) > start {
			dst = append(dst, ' ')
		}
		for _, r := range word {
			dst = append(dst, symbol(r))
		}
	}
	return dst
}

// A workspace is the memory that counting needs, kept from call to call.
type workspace struct {
	texts                 []string
	reference, hypothesis []symbol
	lengths               []int
	ngrams                ngramTable
	table                 []float64
	paths                 []path
	shifter               shifter
	aligner               aligner
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// indexReferences puts the references' n-grams in w.ngrams and their lengths in w.lengths.
func (w *workspace) indexReferences(references []string, split splitter, order int) {
	w.ngrams.reset(order)
	w.lengths = w.lengths[:0]
	for _, text := range references {
		w.reference = split(w.reference[:0], text)
		w.ngrams.add(w.reference)
		w.lengths = append(w.lengths, len(w.reference))
	}
}
