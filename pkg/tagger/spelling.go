package tagger

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

var plainQuotes = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "„", `"`)

// plain undoes what tokenisers and editors do to a word: Moses' escapes and
// hyphen marks, curly quotes, and accents as separate characters.
func plain(word string) string {
	if word == "@-@" {
		return "-"
	}
	word = textio.Unescape(word)
	if isASCII(word) {
		return word
	}
	if strings.Contains(word, "\xe2\x80") { // how each of those quotes begins
		word = plainQuotes.Replace(word)
	}
	return norm.NFC.String(word)
}

// folded returns a word without any of the differences that do not make it another word.
func folded(word string) string { return casing.Lower(plain(word)) }

func isASCII(word string) bool {
	for i := range len(word) {
		if word[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// shapeOf returns the kinds of a word's characters, with each run as one: McCain's is XxXx'x, and 3.14 is 0.0.
func shapeOf(word string) key {
	shape, previous := emptyKey, rune(0)
	for _, r := range word {
		kind := kindOf(r)
		if kind != previous {
			shape = shape.with(key(kind))
		}
		previous = kind
	}
	return shape
}

func kindOf(r rune) rune {
	switch {
	case 'a' <= r && r <= 'z':
		return 'x'
	case unicode.IsUpper(r):
		return 'X'
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return 'x'
	case unicode.IsDigit(r):
		return '0'
	}
	return r
}

// appendSuffixes appends the keys of a word's last character, its last two, and so on up to longest.
func appendSuffixes(dst []key, seed key, word string, longest int) []key {
	for i := len(word) - 1; i >= 0 && longest > 0; i-- {
		seed = seed.withByte(word[i])
		if utf8.RuneStart(word[i]) {
			dst = append(dst, seed)
			longest--
		}
	}
	return dst
}
