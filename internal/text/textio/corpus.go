package textio

import (
	"iter"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/signs"
)

// CheckPlain returns an error if the first lines of a file that should hold sentences show that it does not.
func CheckPlain(name string, lines []string) error {
	sign := signs.Of(lines).NotSentences()
	if sign == nil {
		return nil
	}
	line := max(1, 1+slices.IndexFunc(lines, sign.In))
	return LineErrorf(name, line, "this is %s, not plain text; %s", sign.Name, sign.Remedy)
}

// ReadSentences is ReadLines for a file that must be plain text.
func ReadSentences(path string) ([]string, error) {
	lines, err := ReadLines(path)
	if err != nil {
		return nil, err
	}
	return lines, CheckPlain(Name(path), lines)
}

// TrimEnd yields the sentences of a corpus without the blank lines at its end,
// which editors add and which are no sentences. Other blank lines come out empty.
func TrimEnd(lines iter.Seq2[string, error]) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		held := 0
		for line, err := range lines {
			if err == nil && Trim(line) == "" {
				held++
				continue
			}
			for ; held > 0; held-- {
				if !yield("", nil) {
					return
				}
			}
			for more := true; more; {
				var sentence string
				sentence, line, more = CutSentence(line)
				if !yield(sentence, err) {
					return
				}
			}
		}
	}
}

// CutSentence cuts a line at the first "</s> <s>", which can only be the break between two sentences.
func CutSentence(line string) (sentence, rest string, found bool) {
	const endMark = "</s>"
	end := 0
	for {
		at := strings.Index(line[end:], endMark)
		if at < 0 {
			return line, "", false
		}
		start := end + at
		end = start + len(endMark)
		next, _ := NextWord(line[end:])
		if next == "<s>" && IsSpace(line[end]) && (start == 0 || IsSpace(line[start-1])) {
			return line[:end], line[end:], true
		}
	}
}

// AppendSentences appends the sentences of a line as a language model reads them, without their markers.
func AppendSentences(sentences []string, line string) []string {
	for more := true; more; {
		var sentence string
		sentence, line, more = CutSentence(line)
		sentences = append(sentences, TrimMarkers(sentence))
	}
	return sentences
}

// TrimMarkers removes the white space around a sentence, and the <s> and </s>
// that other toolkits put there.
func TrimMarkers(sentence string) string {
	first, rest := NextWord(sentence)
	if first == "<s>" {
		sentence = rest
	}
	sentence = Trim(sentence)
	rest, found := strings.CutSuffix(sentence, "</s>")
	if found && (rest == "" || IsSpace(rest[len(rest)-1])) {
		return Trim(rest)
	}
	return sentence
}

// Filled returns the number of lines up to the last that is not blank.
func Filled(lines []string) int {
	count := len(lines)
	for count > 0 && Trim(lines[count-1]) == "" {
		count--
	}
	return count
}

// Each yields lines that are already in memory, as a corpus.
func Each(lines []string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for _, line := range lines {
			if !yield(line, nil) {
				return
			}
		}
	}
}
