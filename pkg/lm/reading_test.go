package lm_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/pkg/lm"
)

func readerOf(t *testing.T, reading lm.Reading) *lm.Reader {
	t.Helper()
	reader, err := lm.NewReader(reading)
	if err != nil {
		t.Fatal(err)
	}
	return reader
}

func TestReadingsAreStoredAsFlags(t *testing.T) {
	for want, reading := range map[string]lm.Reading{
		"":                               {Tokenize: "none", Language: "de"},
		"--tokenize spoken --reverse":    {Tokenize: "spoken", Lowercase: true, Reverse: true},
		"--tokenize moses --language en": {Tokenize: "moses"},
		"--tokenize moses --language pt --lowercase": {Tokenize: "moses", Language: "PT_br", Lowercase: true},
	} {
		parsed, err := lm.ParseReading(want)
		if reading.String() != want || err != nil || parsed.Match(reading) != nil {
			t.Errorf("%q: it is written %q, and read as %q (%v)", want, reading, parsed, err)
		}
	}
	for _, text := range []string{"--tokenize", "--tokenize bpe", "--truecase", "--reverse --reverse", "--language de"} {
		if _, err := lm.ParseReading(text); err == nil {
			t.Errorf("accepted %q", text)
		}
	}
}

func TestLinesKeepTheirMarkers(t *testing.T) {
	reader := readerOf(t, lm.Reading{Tokenize: "moses", Lowercase: true, Reverse: true})
	for line, want := range map[string]string{
		"It's  red.":                  ". red 's it",
		"<s> A b. </s> <s> C, d </s>": "<s> . b a </s> <s> d , c </s>",
		"<s> </s>":                    "<s> </s>",
		"":                            "",
	} {
		got := strings.Join(strings.Fields(reader.Line(line)), " ")
		if got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

// A spy keeps what it is given. It scores a word by minus its place from 1, and the end by 0.
type spy struct {
	joint bool
	seen  []lm.Sentence
}

func (s *spy) Normalized() bool       { return true }
func (s *spy) ReadsSource() bool      { return s.joint }
func (s *spy) Knows(word string) bool { return word == "a" || word == "," }

func (s *spy) Score(sentences []lm.Sentence, out *lm.Scores) error {
	out.Reset()
	for _, sentence := range sentences {
		words := strings.Fields(sentence.Text)
		for i := range words {
			out.Words = append(out.Words, lm.Word{LogProb: float32(-1 - i)})
		}
		out.Words = append(out.Words, lm.Word{})
		out.Ends = append(out.Ends, len(out.Words))
		sentence.Text = strings.Clone(strings.Join(words, " "))
		s.seen = append(s.seen, sentence)
	}
	return nil
}

func TestWrappedScoresComeInTheTextsOrder(t *testing.T) {
	inner := new(spy)
	model := readerOf(t, lm.Reading{Tokenize: "13a", Lowercase: true, Reverse: true}).Wrap(inner)
	scores, err := lm.ScoreTexts(model, "A, b", "")
	want := []lm.Word{{LogProb: -3}, {LogProb: -2}, {LogProb: -1}, {}}
	if err != nil || !slices.Equal(scores[0], want) || len(scores[1]) != 1 || inner.seen[0].Text != "b , a" {
		t.Errorf("got %v for %q (%v)", scores, inner.seen, err)
	}
	vocabulary := model.(lm.Vocabulary)
	if !vocabulary.Knows("A,") || vocabulary.Knows("B,") {
		t.Error("Knows does not prepare its word")
	}
}

func TestLinksFollowTheirWords(t *testing.T) {
	inner := &spy{joint: true}
	model := readerOf(t, lm.Reading{Tokenize: "spoken", Reverse: true}).Wrap(inner)
	good := lm.Sentence{Text: "A b, c", Source: "X y", Links: "0-0 1-1"}
	err := model.Score([]lm.Sentence{good}, new(lm.Scores))
	if err != nil || inner.seen[0] != (lm.Sentence{Text: "c b a", Source: "x y", Links: "0-2 1-1"}) {
		t.Errorf("got %q (%v)", inner.seen, err)
	}
	for _, bad := range []lm.Sentence{{Text: "a-b c"}, {Text: "a-b , c"}, {Text: "a", Links: "0-1"}} {
		err := lm.ScoreLines(model, []lm.Sentence{{Text: "a </s> <s> b"}, bad}, new(lm.Scores))
		fault, located := errors.AsType[*lm.SentenceError](err)
		if !located || fault.Index != 1 {
			t.Errorf("%q gives %#v", bad, err)
		}
	}
}
