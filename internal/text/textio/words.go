package textio

import "github.com/shortlist-mt/shortlist/internal/compute/bytewise"

// IsSpace reports whether c separates words. Only ASCII white space does, so a
// no-break space is part of a word.
func IsSpace(c byte) bool {
	return c <= ' ' && (c == ' ' || c-'\t' <= '\r'-'\t')
}

// NextWord returns the first word of text and what follows it. The word is
// empty when there is none.
func NextWord(text string) (word, rest string) {
	start := 0
	for start < len(text) && IsSpace(text[start]) {
		start++
	}
	end := start
	for step := 8; step == 8 && len(text)-end >= 8; end += step {
		step = bytewise.First(bytewise.Below(bytewise.Load(text[end:]), ' '+1))
	}
	for end < len(text) && !IsSpace(text[end]) {
		end++
	}
	return text[start:end], text[end:]
}

// IsWord reports whether text is exactly one word.
func IsWord(text string) bool {
	word, _ := NextWord(text)
	return word == text && text != ""
}

// AppendWords appends the words of text to dst.
func AppendWords(dst []string, text string) []string {
	for word, rest := NextWord(text); word != ""; word, rest = NextWord(rest) {
		dst = append(dst, word)
	}
	return dst
}

// CountWords returns the number of words in text.
func CountWords(text string) int {
	count := 0
	for word, rest := NextWord(text); word != ""; word, rest = NextWord(rest) {
		count++
	}
	return count
}

// Trim removes the white space around text.
func Trim(text string) string {
	for text != "" && IsSpace(text[0]) {
		text = text[1:]
	}
	for text != "" && IsSpace(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}
