package qe

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// counts are how often each of some things occurs.
type counts[T comparable] map[T]int

func countsOf[T comparable](things []T) counts[T] {
	c := counts[T]{}
	for _, thing := range things {
		c[thing]++
	}
	return c
}

// copiedWords counts the translation's words of letters that the source has too.
func copiedWords(source, target side) (copied float64) {
	inSource := countsOf(source.lowered)
	for _, word := range target.lowered {
		if inSource[word] > 0 && !strings.ContainsFunc(word, isNotLetter) {
			copied++
		}
	}
	return copied
}

func pairsOf(words []string) (pairs [][2]string) {
	for i := 1; i < len(words); i++ {
		pairs = append(pairs, [2]string(words[i-1:]))
	}
	return pairs
}

// repeatedPairs is the share of neighbouring words that have stood together before.
func repeatedPairs(words []string) float64 {
	pairs := pairsOf(words)
	return ratio(float64(len(pairs)-len(countsOf(pairs))), float64(len(pairs)))
}

// letterGrams returns the runs of n characters, without their accents. Names, numbers and cognates keep theirs in translation.
func letterGrams(words []string, n int) (grams []string) {
	var letters []rune
	for _, letter := range norm.NFD.String(strings.Join(words, " ")) {
		if !unicode.Is(unicode.Mn, letter) {
			letters = append(letters, letter)
		}
	}
	for i := n; i <= len(letters); i++ {
		grams = append(grams, string(letters[i-n:i]))
	}
	return grams
}

// An overlap is the share of each side's things that the other has too.
type overlap struct{ ofSource, ofTarget float64 }

func overlapOf(source, target []string) overlap {
	shared, inTarget := 0.0, countsOf(target)
	for thing, count := range countsOf(source) {
		shared += float64(min(count, inTarget[thing]))
	}
	return overlap{ratio(shared, float64(len(source))), ratio(shared, float64(len(target)))}
}

// Agreements returns, for each hypothesis of a list, the mean share of the others that have
// each of its distinct words and pairs of words. A hypothesis that is alone gets 1.
func Agreements(texts []string) []float64 {
	if len(texts) == 1 {
		return []float64{1}
	}
	own := make([]counts[[2]string], len(texts))
	holders := counts[[2]string]{}
	for i, text := range texts {
		words := textio.AppendWords(nil, casing.Lower(text))
		own[i] = countsOf(pairsOf(words))
		for _, word := range words {
			own[i][[2]string{word}]++
		}
		for gram := range own[i] {
			holders[gram]++
		}
	}
	agreements := make([]float64, len(texts))
	for i, grams := range own {
		others := 0
		for gram := range grams {
			others += holders[gram] - 1
		}
		agreements[i] = ratio(float64(others), float64(len(grams)*(len(texts)-1)))
	}
	return agreements
}
