package tokenizer

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

func tokenizeCharacters(text string) string { return isolate(text, func(rune) bool { return true }) }

func tokenizeChinese(text string) string {
	return splitPunctuation(isolate(strings.TrimSpace(text), isChinese))
}

// tokenizeInternational is the tokeniser of mteval-v14. It sets symbols apart,
// and punctuation unless that has a digit or an end of the line on both sides.
func tokenizeInternational(text string) string {
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	text = spaceRunePairs(text, 1, func(a, b rune) bool { return unicode.IsPunct(b) && !unicode.IsNumber(a) })
	text = spaceRunePairs(text, 0, func(a, b rune) bool { return unicode.IsPunct(a) && !unicode.IsNumber(b) })
	return isolate(text, unicode.IsSymbol)
}

// spaceRunePairs is spacePairs for characters.
func spaceRunePairs(text string, which int, chosen func(a, b rune) bool) string {
	var out []byte
	copied := 0
	previous, previousAt := rune(0), -1
	for i, r := range text {
		if previousAt < 0 || !chosen(previous, r) {
			previous, previousAt = r, i
			continue
		}
		start := [2]int{previousAt, i}[which]
		_, size := utf8.DecodeRuneInString(text[start:])
		out = append(append(out, text[copied:start]...), ' ')
		out = append(append(out, text[start:start+size]...), ' ')
		copied, previousAt = start+size, -1
	}
	if copied == 0 {
		return text
	}
	return string(append(out, text[copied:]...))
}

// replacements13a apply one after another, since "&amp;lt;" is meant to end as "<".
var replacements13a = []struct{ from, to string }{
	{"<skipped>", ""}, {"-\n", ""}, {"&quot;", `"`}, {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"},
}

// tokenize13a is the tokeniser of mteval-v13a, which WMT uses.
func tokenize13a(text string) string {
	for _, r := range replacements13a {
		text = strings.ReplaceAll(text, r.from, r.to)
	}
	return splitPunctuation(" " + text + " ")
}

// splitPunctuation sets ASCII punctuation apart, except for apostrophes, for
// hyphens that follow no digit, and for points and commas inside numbers.
func splitPunctuation(text string) string {
	text = isolate(text, func(r rune) bool { return r < utf8.RuneSelf && alwaysApart[r] })
	text = spacePairs(text, 1, func(a, b byte) bool { return isPoint(b) && !isDigit(a) })
	text = spacePairs(text, 0, func(a, b byte) bool { return isPoint(a) && !isDigit(b) })
	return spacePairs(text, 1, func(a, b byte) bool { return b == '-' && isDigit(a) })
}

var alwaysApart = func() (table [utf8.RuneSelf]bool) {
	for _, r := range "!\"#$%&()*+/:;<=>?@[\\]^_`{|}~" {
		table[r] = true
	}
	return table
}()

func isPoint(b byte) bool { return b == '.' || b == ',' }
func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// isolate puts spaces around the chosen characters.
func isolate(text string, chosen func(rune) bool) string {
	var out strings.Builder
	out.Grow(len(text) + len(text)/4)
	for _, r := range text {
		if chosen(r) {
			out.WriteByte(' ')
			out.WriteRune(r)
			out.WriteByte(' ')
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// spacePairs puts spaces around one byte, the first (0) or the second (1), of
// each chosen pair. As with mteval's regular expressions, pairs do not overlap.
func spacePairs(text string, which int, chosen func(a, b byte) bool) string {
	var out []byte
	copied := 0
	for i := 0; i+1 < len(text); i++ {
		if chosen(text[i], text[i+1]) {
			out = append(append(out, text[copied:i+which]...), ' ', text[i+which], ' ')
			copied = i + which + 1
			i++
		}
	}
	if copied == 0 {
		return text
	}
	return string(append(out, text[copied:]...))
}

// chinese is what sacreBLEU's zh tokeniser sets apart. Its first range was meant
// for the ideographs from U+20000, but published scores rest on what it does.
var chinese = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x2001, Hi: 0x2a6d, Stride: 1},
	{Lo: 0x2e80, Hi: 0x2fdf, Stride: 1},
	{Lo: 0x2ff0, Hi: 0x303f, Stride: 1},
	{Lo: 0x3100, Hi: 0x312f, Stride: 1},
	{Lo: 0x31a0, Hi: 0x31ef, Stride: 1},
	{Lo: 0x3200, Hi: 0x4db5, Stride: 1},
	{Lo: 0x4e00, Hi: 0x9fbb, Stride: 1},
	{Lo: 0xf900, Hi: 0xfa2d, Stride: 1},
	{Lo: 0xfa30, Hi: 0xfa6a, Stride: 1},
	{Lo: 0xfa70, Hi: 0xfad9, Stride: 1},
	{Lo: 0xfe10, Hi: 0xfe1f, Stride: 1},
	{Lo: 0xfe30, Hi: 0xfe4f, Stride: 1},
	{Lo: 0xff00, Hi: 0xffef, Stride: 1},
}}

func isChinese(r rune) bool {
	return unicode.Is(chinese, r)
}

// PlainSpaces makes ASCII spaces of all that Python, and so sacreBLEU, splits words at.
func PlainSpaces(text string) string {
	for i := range len(text) {
		// In UTF-8, every other kind of space starts with one of these bytes.
		c := text[i]
		if c-0x1c < 4 || c == 0xc2 || c-0xe1 < 3 {
			return strings.Map(plainSpace, text)
		}
	}
	return text
}

func plainSpace(r rune) rune {
	if r > 0x7f && unicode.IsSpace(r) || 0x1c <= r && r <= 0x1f {
		return ' '
	}
	return r
}
