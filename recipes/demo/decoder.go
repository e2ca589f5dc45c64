//go:build demo

package main

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// A guess is a word or a sentence, with its log probability.
type guess struct {
	text    string
	logProb float64
}

// A decoder knows each word's frequency and nothing of context. It maps a word
// without its vowels to the words that it could be, best first.
type decoder map[string][]guess

var vowels = strings.NewReplacer("a", "", "e", "", "i", "", "o", "", "u", "")

func withoutVowels(sentence string) string {
	words := strings.Fields(sentence)
	for i, word := range words {
		words[i] = cmp.Or(vowels.Replace(word), "_")
	}
	return strings.Join(words, " ")
}

func newDecoder(sentences []string) decoder {
	counts := map[string]float64{}
	total := 0.0
	for _, sentence := range sentences {
		for word := range strings.FieldsSeq(sentence) {
			counts[word]++
			total++
		}
	}
	d := decoder{}
	for _, word := range slices.Sorted(maps.Keys(counts)) {
		key := withoutVowels(word)
		d[key] = best(append(d[key], guess{word, math.Log(counts[word] / total)}))
	}
	return d
}

func best(guesses []guess) []guess {
	slices.SortStableFunc(guesses, func(a, b guess) int { return cmp.Compare(b.logProb, a.logProb) })
	return guesses[:min(len(guesses), listSize)]
}

// decode is exact: words are independent, so the best sentences extend the best beginnings.
func (d decoder) decode(source string) []guess {
	beam := []guess{{}}
	for key := range strings.FieldsSeq(source) {
		words := d[key]
		if words == nil {
			words = []guess{{text: key}}
		}
		var longer []guess
		for _, beginning := range beam {
			for _, word := range words {
				longer = append(longer, guess{beginning.text + word.text + " ", beginning.logProb + word.logProb})
			}
		}
		beam = best(longer)
	}
	return beam
}

// lists strips the sentences' vowels, and returns their restorations in Moses' format.
func (d decoder) lists(sentences []string) (out []byte) {
	for id, sentence := range sentences {
		for _, g := range d.decode(withoutVowels(sentence)) {
			out = fmt.Appendf(out, "%d ||| %s||| Unigram0= %.4f ||| %.4f\n", id, g.text, g.logProb, g.logProb)
		}
	}
	return out
}
