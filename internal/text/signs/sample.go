package signs

import (
	"slices"
	"strings"
	"unicode"
)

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
