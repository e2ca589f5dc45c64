// Package signs tells what a text looks like, so that no program takes keys,
// markup or a decoder's marks for words.
package signs

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Sign is something that a line, or a word, can show.
type Sign struct {
	Name   string // for messages
	Remedy string // for a text that should not show it
	In     func(line string) bool

	// plain, if set, is how the same thing is written without the sign.
	plain func(line string) bool
}

// Signs of a file that does not hold one sentence on each line.
var (
	Hypotheses = Sign{
		Name: "a list of hypotheses", Remedy: "pass it through nbest-write --to text",
		In: pattern("|{", `^\{(.*"id":.*"text":|.*"text":.*"id":)|^\d+ \|\|\| .*\|\|\|`),
	}
	Manifest = Sign{
		Name: "a manifest in JSON", Remedy: "take the sentences out with jq -r .text",
		In: pattern("{", `^\{\s*".*\btext"\s*:`),
	}
	SGML = Sign{
		Name: "SGML or XML", Remedy: `take the sentences out with sed -n 's|.*<seg[^>]*>\(.*\)</seg>.*|\1|p'`,
		In: pattern("<", `(?i)^\s*<(\?xml|mteval|dataset|(ref|tst|src)set|seg)[\s>]`),
	}
)

// Marks that a decoder or its preprocessing leaves in a text.
var (
	Subwords = Sign{
		Name: "subword marks, such as tra@@", Remedy: "nbest-read --join-subwords bpe",
		In: pattern("@", `@@(\s|$)`),
	}
	SentencePieces = Sign{
		Name: "subword marks, such as ▁tra", Remedy: "nbest-read --join-subwords sentencepiece",
		In: pattern("▁", `▁`),
	}
	WordPieces = Sign{
		Name: "subword marks, such as ##ing", Remedy: "sed 's/ ##//g'",
		In: pattern("#", `(^|\s)##\pL`),
	}
	Escapes = Sign{
		Name: "Moses' escapes, such as &apos;", Remedy: "nbest-read --unescape",
		In:    pattern("&", `&apos;|(^|\s)&(quot|amp|lt|gt|#91|#93|#124);(\s|$)`),
		plain: func(line string) bool { return strings.ContainsAny(line, `'"’“&<>[]|`) },
	}
	Hyphens = Sign{
		Name: "Moses' hyphen marks, @-@", Remedy: "nbest-read --unescape",
		In: pattern("@", `(^|\s)@-@(\s|$)`),
	}
	Spans = Sign{
		Name: "source spans, such as |0-1|", Remedy: "nbest-read --drop-spans",
		In: pattern("|", `(^|\s)\|\d+-\d+[|,]`),
	}
	Factors = Sign{
		Name: "factors, such as the|D", Remedy: "nbest-read --factor 0",
		In: pattern("|", `^\s*([^\s|]+\|\S+(\s+|$))+$`),
	}
	Decomposed = Sign{
		Name: "accents as separate characters", Remedy: "uconv -x nfc",
		In: func(line string) bool {
			return strings.ContainsFunc(line, isAccent) && !norm.NFC.IsNormalString(line)
		},
		plain: func(line string) bool { return strings.ContainsFunc(norm.NFD.String(line), isAccent) },
	}

	// Marks are all of these. Two texts that are compared must have the same.
	Marks = []Sign{Spans, Factors, Subwords, SentencePieces, WordPieces, Hyphens, Escapes, Decomposed}
)

// Signs of how a text was tokenised and cased, and of its language.
var (
	Attached = Sign{Name: "punctuation attached to words", Remedy: "tokenize", In: hasAttachedPunctuation}
	Detached = Sign{Name: "punctuation set apart", In: hasDetachedPunctuation}
	Capitals = Sign{Name: "capitals", Remedy: "tokenize --lowercase", In: hasAny(unicode.IsUpper)}
	Small    = Sign{Name: "small letters", Remedy: upperCaser, In: hasAny(unicode.IsLower)}
	Unspaced = Sign{Name: "no spaces between words", In: isUnspaced}
	English  = Sign{Name: "English function words", In: hasEnglishWord}
)

const upperCaser = "tr a-z A-Z, or for records jq -c '.text |= ascii_upcase'"

// pattern tries the expression only on lines with one of the clues, since it is slow.
func pattern(clues, expression string) func(string) bool {
	compiled := regexp.MustCompile(expression)
	return func(line string) bool { return strings.ContainsAny(line, clues) && compiled.MatchString(line) }
}

func hasAny(is func(rune) bool) func(string) bool {
	return func(line string) bool { return strings.ContainsFunc(line, is) }
}

func isAccent(r rune) bool { return 0x300 <= r && r <= 0x36f }

// hasAttachedPunctuation counts a point only at the end, where it is no abbreviation's.
func hasAttachedPunctuation(line string) bool {
	words := strings.Fields(line)
	for i, word := range words {
		stem := strings.TrimRight(word, `,.?!")”’»`)
		ending := word[len(stem):]
		final := i == len(words)-1 && strings.Contains(ending, ".") && !strings.Contains(stem, ".")
		if (final || strings.ContainsAny(ending, ",?!")) && strings.ContainsFunc(stem, unicode.IsLetter) {
			return true
		}
	}
	return false
}

// hasDetachedPunctuation leaves out ? and !, which French sets apart anyway.
func hasDetachedPunctuation(line string) bool {
	line = strings.TrimSpace(line) + " "
	return strings.Contains(line, " , ") || strings.Contains(line, " . ")
}

// isUnspaced looks for runs that are too long to be words, in scripts that are written without spaces.
func isUnspaced(line string) bool {
	const longWord = 6 // in Chinese characters
	length, words := 0.0, 0
	for word := range strings.FieldsSeq(line) {
		before := length
		for _, r := range word {
			switch {
			case r < 0xe00:
			case unicode.In(r, unicode.Han, unicode.Hiragana):
				length++
			case unicode.In(r, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
				length += 0.4
			case length > before && strings.ContainsRune("，。？！", r):
				return true
			}
		}
		if length > before {
			words++
		}
	}
	return words > 0 && length >= longWord*float64(words)
}

var englishWords = strings.Fields("the and that with this you it are have they what from she")

func hasEnglishWord(line string) bool {
	words := strings.Fields(strings.ToLower(line))
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(englishWords, word) })
}
