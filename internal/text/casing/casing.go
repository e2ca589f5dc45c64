// Package casing lower-cases text one way for the tokeniser and the metrics.
package casing

import (
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// Lower follows Python's str.lower, and so sacreBLEU.
func Lower(text string) string {
	// Only these two letters need Unicode's full rules.
	if !strings.Contains(text, "Σ") && !strings.Contains(text, "İ") {
		return strings.ToLower(text)
	}
	// Word by word, since in a long text the library can miss a final sigma.
	lower := cases.Lower(language.Und)
	words := strings.Split(text, " ")
	for i, word := range words {
		words[i] = lower.String(word)
	}
	return strings.Join(words, " ")
}
