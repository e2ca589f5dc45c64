package lm

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/internal/text/tokenizer"
	"github.com/shortlist-mt/shortlist/pkg/align"
)

// A Reader carries out a Reading. It may be used from several goroutines at once.
type Reader struct {
	reading  Reading
	preparer *tokenizer.Preparer
}

// NewReader returns an error if the reading names no known tokeniser, or no language.
func NewReader(reading Reading) (*Reader, error) {
	reading = reading.canonical()
	if len(reading.Language) > 8 || strings.Trim(reading.Language, "abcdefghijklmnopqrstuvwxyz") != "" {
		return nil, fmt.Errorf("%.40q is not a language code; give one such as en or de", reading.Language)
	}
	preparer, err := tokenizer.NewPreparer(reading.Tokenize, reading.Language, reading.Lowercase)
	if err != nil {
		return nil, err
	}
	return &Reader{reading, preparer}, nil
}

// Reading returns the reading, spelled so that those that mean the same are equal.
func (r *Reader) Reading() Reading { return r.reading }

// Line returns a line of training text as the model is to see it. The <s> and
// </s> around its sentences stay markers, and the sentences stay in their order.
func (r *Reader) Line(line string) string {
	if r.reading == (Reading{}) || line == corpus.ARPAData || line == corpus.ARPAUnigrams {
		return line
	}
	if !mayHaveMarker(line) {
		return r.text(line)
	}
	sentences := textio.AppendSentences(nil, line)
	for i, sentence := range sentences {
		sentences[i] = "<s> " + r.text(sentence) + " </s>"
	}
	return strings.Join(sentences, " ")
}

// Lines is Line for a whole text, on every thread.
func (r *Reader) Lines(lines iter.Seq2[string, error]) iter.Seq2[string, error] {
	if r.reading == (Reading{}) {
		return lines
	}
	prepare := func(batch []string) []string {
		for i, line := range batch {
			batch[i] = r.Line(line)
		}
		return batch
	}
	return func(yield func(string, error) bool) {
		var err error
		for batch := range parallel.Map(parallel.Batches(lines, &err), prepare) {
			for _, line := range batch {
				if !yield(line, nil) {
					return
				}
			}
		}
		if err != nil {
			yield("", err)
		}
	}
}

// Words returns what the words of a vocabulary list become, perhaps with repeats. Nil stays nil.
func (r *Reader) Words(list []string) []string {
	words := list[:0:0]
	for _, word := range list {
		if !slices.Contains(corpus.Markers, word) {
			word = r.preparer.Prepare(word)
		}
		words = textio.AppendWords(words, word)
	}
	return words
}

func (r *Reader) text(text string) string {
	return string(r.appendText(make([]byte, 0, 2*len(text)+32), text))
}

func (r *Reader) appendText(dst []byte, text string) []byte {
	if !r.reading.Reverse {
		return r.preparer.Append(dst, text)
	}
	text = textio.Trim(r.preparer.Prepare(text))
	// Each word goes as far from the end as it was from the start.
	start := len(dst)
	dst = append(dst, text...)
	reversed := dst[start:]
	for i := range reversed {
		reversed[i] = ' '
	}
	for word, rest := textio.NextWord(text); word != ""; word, rest = textio.NextWord(rest) {
		copy(reversed[len(rest):], word)
	}
	return dst
}

// Linked returns a sentence without markers as a [JointModel] is to see it. The source keeps its words and
// their order, and loses its case if the text does. It is an error if preparing moves the words that the links count.
func (r *Reader) Linked(s Sentence) (Sentence, error) {
	given := s.Text
	s.Text = r.text(given)
	if r.reading.Tokenize != "" && r.movesWords(given, s.Text) {
		return s, errors.New("the links count other words than the model's, which it gets by " + r.reading.String() +
			"; pass the text through tokenize before it is aligned")
	}
	if r.reading.Lowercase || r.reading.Tokenize == "spoken" {
		s.Source = casing.Lower(s.Source)
	}
	if !r.reading.Reverse {
		return s, nil
	}
	var err error
	s.Links, err = mirror(s.Links, textio.CountWords(s.Text))
	return s, err
}

func (r *Reader) movesWords(given, prepared string) bool {
	if given == prepared {
		return false
	}
	// One word may be dropped and another split.
	vanishes := func(word string) bool { return textio.Trim(r.preparer.Prepare(word)) == "" }
	words := textio.AppendWords(nil, given)
	return len(words) != textio.CountWords(prepared) || slices.ContainsFunc(words, vanishes)
}

// mirror counts the links' target positions from the end of a text of so many words.
func mirror(text string, words int) (string, error) {
	links, err := align.ParseLinks(text)
	if err != nil {
		return "", err
	}
	for i, link := range links {
		if link.Target >= words {
			return "", fmt.Errorf("the link %d-%d is beyond the text's %d words; align the text again with align-score",
				link.Source, link.Target, words)
		}
		links[i].Target = words - 1 - link.Target
	}
	return string(align.AppendLinks(nil, links)), nil
}
