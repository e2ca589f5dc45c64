package ngram

import (
	"bytes"
	"flag"
	"math"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/smooth"
)

func init() { flag.Set("rapid.seed", "1") }

type failer interface {
	Helper()
	Fatal(...any)
	Fatalf(string, ...any)
}

func mustTrain(t failer, lines []string, o Options) *Model {
	t.Helper()
	m, err := Train(textio.Each(lines), o)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func mustScore(t failer, m lm.Model, sentences ...string) *lm.Scores {
	t.Helper()
	var scores lm.Scores
	if err := m.Score(lm.Sentences(sentences...), &scores); err != nil {
		t.Fatal(err)
	}
	return &scores
}

// next returns the score of word after a history. The empty word is the end of the sentence.
func next(t failer, m lm.Model, history []string, word string) lm.Word {
	return mustScore(t, m, strings.Join(history, " ")+" "+word).Words[len(history)]
}

func probability(w lm.Word) float64 { return math.Exp(float64(w.LogProb)) }

func log10(w lm.Word) float64 { return float64(w.LogProb) / math.Ln10 }

func arpaOf(t failer, m *Model) string {
	var text strings.Builder
	if err := m.WriteARPA(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func binaryOf(t failer, m *Model) []byte {
	var data bytes.Buffer
	if err := m.WriteBinary(&data); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func parseARPA(text string) (*Model, error) { return readARPA(strings.NewReader(text), "lm.arpa") }

func testdata(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Some of these words are too long, or too odd, for the vocabulary's quick path.
var someWords = []string{
	"a", "b", "c", "ab", "<unk>", "a\x01b", "né\u00a0e", "fifteen-letters", "sixteen--letters", "fourteen-chars",
}

var (
	anyWord     = rapid.SampledFrom(someWords)
	anyHistory  = rapid.SliceOfN(anyWord, 0, 6)
	anySentence = rapid.Map(anyHistory, func(words []string) string { return strings.Join(words, " ") })
	anyCorpus   = rapid.Map(rapid.SliceOfN(anySentence, 0, 150), func(lines []string) []string {
		return append(lines, "a b")
	})
)

var anyOptions = rapid.Custom(func(t *rapid.T) Options {
	o := Options{Order: rapid.IntRange(1, 5).Draw(t, "order")}
	o.Smoothing = rapid.SampledFrom(smooth.Names()).Draw(t, "smoothing")
	prune := rapid.SampledFrom([][]int{nil, nil, {0, 1}, {0, 0, 1, 2}, {1, 3}}).Draw(t, "prune")
	o.Prune = prune[:min(len(prune), o.Order)]
	o.VocabSize = rapid.SampledFrom([]int{0, 0, 0, 3}).Draw(t, "size")
	return o
})
