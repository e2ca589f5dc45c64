package tokenizer

import (
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// HyphenMark is the word that Moses' tokenizer.perl -a writes for a hyphen inside a word.
const HyphenMark = "@-@"

// splitMarked is split for text that may have been through Moses' tokeniser, or cut into subwords.
func (t *Tokenizer) splitMarked(text string) []string {
	var words []string
	for word, rest := textio.NextWord(text); word != ""; word, rest = textio.NextWord(rest) {
		if isFinished(word) || t.isClitic(word) {
			words = append(words, textio.Unescape(word))
		} else {
			words = append(words, t.split(textio.Unescape(word))...)
		}
	}
	return words
}

// isFinished recognises the words that a second cut would spoil: &apos;d, l&apos;, @-@ and sub@@.
func isFinished(word string) bool {
	const apostrophe = "&apos;"
	letters, clitic := strings.CutPrefix(word, apostrophe)
	if !clitic {
		letters, clitic = strings.CutSuffix(word, apostrophe)
	}
	clitic = clitic && !strings.ContainsFunc(letters, func(r rune) bool { return !inWord(r) })
	return clitic || word == HyphenMark || strings.HasSuffix(word, "@@")
}

// isClitic recognises 's and l' as a first cut leaves them, so that a model
// that tokenises can also score a list that has been tokenised.
func (t *Tokenizer) isClitic(word string) bool {
	if t.quest {
		return false
	}
	after, leads := strings.CutPrefix(word, "'")
	before, trails := strings.CutSuffix(word, "'")
	return leads && t.apostrophe == cutBefore && after != "n" && slices.Contains(clitics, strings.ToLower(after)) ||
		trails && t.apostrophe == cutAfter && slices.Contains(elisions, strings.ToLower(before))
}
