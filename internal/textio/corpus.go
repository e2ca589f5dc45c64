package textio

import (
	"iter"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/signs"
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

// TrimEnd yields a corpus without the blank lines at its end, which editors add
// and which are no sentences. Other blank lines come out empty.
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
			if !yield(line, err) {
				return
			}
		}
	}
}

// TrimMarkers removes the white space around a sentence, and the <s> and </s>
// that other toolkits put there.
func TrimMarkers(sentence string) string {
	if first, rest := NextWord(sentence); first == "<s>" {
		sentence = rest
	}
	sentence = Trim(sentence)
	if rest, found := strings.CutSuffix(sentence, "</s>"); found && (rest == "" || IsSpace(rest[len(rest)-1])) {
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
