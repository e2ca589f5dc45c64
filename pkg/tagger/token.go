package tagger

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
)

const (
	window       = 2 // words on each side that the features see
	endingLength = 3 // characters

	unseen key = 1 // stands for every word that the lexicon lacks
)

// A token is a word as the features see it. The zero token lies beyond the ends of a sentence.
type token struct {
	text   string // folded
	word   key
	shape  key
	ending key
	entry  entry
	tag    key // from 1, once it is chosen
}

// appendTokens appends a sentence, with a window of zero tokens on each side.
//
// In a sentence that is all in one case, the case of a word says nothing. Its
// shapes then have weights of their own, so that one model serves cased and caseless text.
func appendTokens(dst []token, words []string, lexicon lexicon, caseless bool) []token {
	dst = append(dst, make([]token, window)...)
	for _, word := range words {
		word = plain(word)
		t := token{text: casing.Lower(word)}
		t.word = keyOf(t.text)
		t.entry = lexicon.entry(t.word)
		if t.entry == 0 {
			t.word = unseen
		}
		t.ending = keyOf(lastCharacters(t.text, endingLength))
		if caseless {
			t.shape = shapeOf(t.text).with(emptyKey)
		} else {
			t.shape = shapeOf(word)
		}
		dst = append(dst, t)
	}
	return append(dst, make([]token, window)...)
}

func inOneCase(words []string) bool {
	hasCapitals, hasSmall := false, false
	for _, word := range words {
		word = plain(word)
		hasCapitals = hasCapitals || strings.ContainsFunc(word, unicode.IsUpper)
		hasSmall = hasSmall || strings.ContainsFunc(word, unicode.IsLower)
		if hasCapitals && hasSmall {
			return false
		}
	}
	return true
}

func lastCharacters(word string, count int) string {
	start := len(word)
	for start > 0 && count > 0 {
		start--
		if utf8.RuneStart(word[start]) {
			count--
		}
	}
	return word[start:]
}
