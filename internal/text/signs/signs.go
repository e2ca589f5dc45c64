// Package signs tells what a text looks like, so that no program takes keys,
// markup or a decoder's marks for words. Every such sign is in this file.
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

const (
	// SampleSize is how many sentences are enough to judge a text by.
	SampleSize = 200

	// Many is how many it takes to judge by a sign that a few could show by chance.
	Many = 10

	rare = 0.02
)

// A Sample is some sentences of a text, none of them blank.
type Sample []string

// Add takes a sentence in, unless it is blank or the sample is full.
func (s *Sample) Add(sentence string) {
	const longest = 2000 // bytes; more of one line tells nothing new
	if len(*s) == SampleSize || strings.TrimSpace(sentence) == "" {
		return
	}
	if len(sentence) > longest {
		sentence = sentence[:longest/2] + sentence[len(sentence)-longest/2:]
	}
	*s = append(*s, strings.Clone(sentence))
}

// Of returns a sample of the first lines.
func Of(lines []string) (s Sample) {
	for _, line := range lines {
		s.Add(line)
	}
	return s
}

// Share returns the share of the sentences that show the sign.
func (s Sample) Share(sign Sign) float64 {
	return float64(s.count(sign.In)) / float64(max(1, len(s)))
}

func (s Sample) count(shows func(string) bool) (count int) {
	for _, sentence := range s {
		if shows(sentence) {
			count++
		}
	}
	return count
}

// NotSentences returns the sign of a file that is not plain text, or nil.
func (s Sample) NotSentences() *Sign {
	for _, sign := range []Sign{Hypotheses, Manifest, SGML} {
		if len(s) > 0 && (sign.In(s[0]) || s.Share(sign) > 0.5) {
			return &sign
		}
	}
	return nil
}

// Raw reports whether the text is as people write it. A text without
// punctuation is neither raw nor tokenised.
func (s Sample) Raw() bool { return dominates(s.Share(Attached), s.Share(Detached)) }

// Tokenised reports whether punctuation has been split from the words.
func (s Sample) Tokenised() bool { return dominates(s.Share(Detached), s.Share(Attached)) }

func dominates(share, other float64) bool { return share > 0.05 && share > 2*other }

// HasAlone reports whether s shows the sign in more than a rare line, and other does not.
func (s Sample) HasAlone(sign Sign, other Sample) bool {
	count := s.count(sign.In)
	if count == 1 && len(s) >= Many || float64(count) <= rare*float64(len(s)) {
		return false
	}
	return 10*other.count(sign.In) < count && (sign.plain == nil || other.count(sign.plain) > 0)
}

// InOneCase reports whether s is all in one case, and other is mostly not.
func (s Sample) InOneCase(other Sample) bool {
	lacks := func(missing, present Sign) bool {
		return s.Share(missing) <= rare && s.Share(present) > 0.5 && other.Share(missing) > 0.5
	}
	return len(s) >= Many && (lacks(Capitals, Small) || lacks(Small, Capitals))
}

// Foreign reports whether the text is plainly not English.
func (s Sample) Foreign() bool { return len(s) >= Many && s.Share(English) < 0.2 }

// Columns returns the number of columns, between tabs or |||, that every line has, or else 1.
func (s Sample) Columns() int {
	columns := func(line string) int {
		return 1 + strings.Count(strings.TrimSpace(line), "\t") + strings.Count(line, " ||| ")
	}
	if len(s) == 0 || slices.ContainsFunc(s, func(line string) bool { return columns(line) != columns(s[0]) }) {
		return 1
	}
	return columns(s[0])
}

// UnknownTo returns the sign of words that a vocabulary lacks only because the
// text was prepared in another way, or nil. A new domain shows no such sign.
func (s Sample) UnknownTo(knows func(word string) bool) *Sign {
	if len(s) < Many {
		return nil
	}
	words := Sample(strings.Fields(strings.Join(s, " ")))
	for _, m := range mismatches {
		showing, unknown, mended := 0, 0, 0
		for _, word := range words {
			if !m.In(word) {
				continue
			}
			showing++
			if knows(word) {
				continue
			}
			unknown++
			if m.mend == nil || knows(m.mend(word)) {
				mended++
			}
		}
		if 25*showing > len(words) && 10*unknown > 9*showing && 3*mended > unknown {
			return &m.Sign
		}
	}
	return nil
}

// mismatches are the signs that UnknownTo looks for. Those that ordinary words
// can show count only if the word is known without them.
var mismatches = []struct {
	Sign
	mend func(word string) string
}{
	{Spans, nil}, {Factors, nil}, {Subwords, nil}, {SentencePieces, nil}, {WordPieces, nil},
	{Attached, func(word string) string { return strings.TrimFunc(word, unicode.IsPunct) }},
	{Capitals, strings.ToLower},
	{Small, strings.ToUpper},
}

// Keys says where the lines of a text have their utterance keys.
type Keys int

// The places of keys.
const (
	NoKeys   Keys = iota
	Leading       // "key words…", as in Kaldi's text
	Trailing      // "words… (key)", as in sclite's trn
)

// Keys returns the place where every line has a key of its own.
func (s Sample) Keys() Keys {
	if len(s) > 0 && s.hasKeys(Trailing) {
		return Trailing
	}
	if len(s) > 1 && s.hasKeys(Leading) {
		return Leading
	}
	return NoKeys
}

// KeyPlace returns where the keys are, in a text that is known to have them.
func (s Sample) KeyPlace() Keys {
	lacksKey := func(line string) bool {
		key, _ := Trailing.Cut(line)
		return key == ""
	}
	if len(s) == 0 || slices.ContainsFunc(s, lacksKey) || s.Keys() == Leading {
		return Leading
	}
	return Trailing
}

// RepeatsFirstWords reports whether the lines start as sentences do, too often alike for keys.
func (s Sample) RepeatsFirstWords() bool {
	distinct := map[string]bool{}
	for _, line := range s {
		first, _ := Leading.Cut(line)
		distinct[first] = true
	}
	return 10*len(distinct) < 9*len(s)
}

func (s Sample) hasKeys(place Keys) bool {
	var keys []string
	seen, followers, worded := map[string]bool{}, 0, place == Trailing
	for _, line := range s {
		key, words := place.Cut(line)
		tabbed := place == Leading && strings.HasPrefix(line, key+"\t")
		// Many lines that end in distinct numbers in brackets are no accident either.
		if isKey(key, tabbed || place == Trailing && len(s) >= Many) && !seen[key] {
			seen[key] = true
			keys = append(keys, key)
		}
		worded = worded || words != ""
		next, _ := Leading.Cut(words)
		if isKey(next, false) {
			followers++
		}
	}
	// A header or a repeated line must not hide the keys of all the rest.
	if len(s)-len(keys) > len(s)/20 || !worded {
		return false
	}
	if 2*followers > len(s) { // words simply look like that
		return false
	}
	return len(s) >= Many || areEvident(keys) || s.Columns() > 1
}

// evidentKey matches what no sentence has, such as a_b, utt7, spk1-001, 0007 or 100-200-0.
var evidentKey = regexp.MustCompile(`_|^[a-z]+-?\d|\pL\d+-\w*\d|^0\d|\d-.*\d-|\pL\d{4}|\d\pL+\d`)

// areEvident tells a few keys from names such as G7 and COVID-19.
func areEvident(keys []string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return !evidentKey.MatchString(key) })
}

// quantity matches what a sentence can start with: 1990, 1990s, 3rd, 2., 1,000, 7:30, 5%.
var quantity = regexp.MustCompile(`^\W?(0|[1-9]\d{0,3}|\d+([.,:]\d+)+)(s|st|nd|rd|th)?\W?$`)

func isKey(word string, tabbed bool) bool {
	return strings.ContainsAny(word, "0123456789_") && (tabbed || !quantity.MatchString(word))
}

// CutKey returns the key and the words of a line that is said to have a key, and whether that looks like one.
func CutKey(line string) (key, words string, evident bool) {
	key, words = Trailing.Cut(line)
	first, _ := Leading.Cut(line)
	if !isKey(key, !isKey(first, false)) {
		key, words = Leading.Cut(line)
	}
	return key, words, isKey(key, false)
}

// Cut returns the key of a line and its words. The key is empty if there is none.
func (k Keys) Cut(line string) (key, words string) {
	const space = " \t\n\v\f\r"
	line = strings.Trim(line, space)
	switch k {
	case Leading:
		end := strings.IndexAny(line+" ", space)
		return line[:end], strings.TrimLeft(line[end:], space)
	case Trailing:
		start := strings.LastIndexAny(line, space) + 1
		last := line[start:]
		if strings.HasPrefix(last, "(") && strings.HasSuffix(last, ")") {
			return last[1 : len(last)-1], strings.TrimRight(line[:start], space)
		}
	}
	return "", line
}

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
