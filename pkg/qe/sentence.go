package qe

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

// marks are the kinds of punctuation that are counted, each in its Latin, Arabic and CJK forms.
var marks = [...]struct{ name, forms string }{
	{"Period", ".。।"}, {"Comma", ",،，、"}, {"Colon", ":："},
	{"Semicolon", ";؛；"}, {"Question", "?؟？"}, {"Exclamation", "!！"},
}

// openingMarks are punctuation, but no second question or exclamation.
const openingMarks = "¿¡"

// A surface is what can be counted in a sentence without any resource.
type surface struct {
	words, lowered []string

	length, characters, types float64
	numbers, alphabetic       float64
	punctuation               float64
	marks                     [len(marks)]float64
}

func (s *surface) read(text string) {
	*s = surface{
		words:   textio.AppendWords(s.words[:0], text),
		lowered: textio.AppendWords(s.lowered[:0], casing.Lower(text)),
	}
	s.length = float64(len(s.words))
	s.types = float64(len(slices.Compact(slices.Sorted(slices.Values(s.lowered)))))
	for _, word := range s.words {
		s.characters += float64(utf8.RuneCountInString(word))
		switch {
		case !strings.ContainsFunc(word, isNotLetter):
			s.alphabetic++
		case strings.ContainsFunc(word, unicode.IsDigit) && !strings.ContainsFunc(word, isNotInNumber):
			s.numbers++
		default:
			s.countMark(word)
		}
	}
}

func isNotLetter(r rune) bool   { return !unicode.IsLetter(r) && !unicode.IsMark(r) }
func isNotInNumber(r rune) bool { return !unicode.IsDigit(r) && r != '.' && r != ',' }

// countMark counts a word that is punctuation. An ellipsis is one mark, and the period of an abbreviation none.
func (s *surface) countMark(word string) {
	if strings.Trim(word, openingMarks) == "" {
		s.punctuation++
	}
	for k, mark := range marks {
		if strings.Trim(word, mark.forms) == "" {
			s.punctuation++
			s.marks[k]++
		}
	}
}

// unmatchedBrackets adds up, over the kinds of bracket, the difference between those opened and closed.
func unmatchedBrackets(text string) (unmatched float64) {
	for _, pair := range []string{"()", "[]", "{}"} {
		unmatched += math.Abs(float64(strings.Count(text, pair[:1]) - strings.Count(text, pair[1:])))
	}
	return unmatched
}

// unmatchedQuotes is 1 if some kind of quotation mark comes an odd number of times.
// Apostrophes inside words do not count.
func unmatchedQuotes(words []string) float64 {
	var double, single, angled int
	for _, word := range words {
		switch word {
		case `"`, "“", "”", "„":
			double++
		case "'", "‘", "’":
			single++
		case "«", "»":
			angled++
		}
	}
	return float64((double | single | angled) & 1)
}

// fluency is what a language model says of a sentence.
type fluency struct {
	logProb, perplexity, perplexityNoEnd float64
}

// leastLogProb bounds a word's score. A model without <unk> gives an unknown word
// next to nothing, which would drown all else.
const leastLogProb = -25

// fluencyOf takes the scores of the words and the end. The perplexities leave out unknown words, as SRILM's do.
func fluencyOf(words []lm.Word) (f fluency) {
	var knownLogProb, known float64
	for i, word := range words {
		if i == len(words)-1 && known > 0 {
			f.perplexityNoEnd = math.Exp(-knownLogProb / known)
		}
		logProb := max(float64(word.LogProb), leastLogProb)
		f.logProb += logProb
		if !word.Unknown {
			knownLogProb += logProb
			known++
		}
	}
	f.perplexity = math.Exp(-ratio(knownLogProb, known))
	return f
}

// ratio is 0 where there is nothing to divide by, as in QuEst.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}
