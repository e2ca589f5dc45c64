package ngram

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/smooth"
)

// A textbook model is an ARPA file in two maps, scored by the definition.
type textbook struct{ logProb, backoff map[string]float64 }

func newTextbook(arpa string) textbook {
	b := textbook{map[string]float64{}, map[string]float64{}}
	for line := range strings.SplitSeq(arpa, "\n") {
		if fields := strings.Split(line+"\t0", "\t"); len(fields) > 2 {
			b.logProb[fields[1]], _ = strconv.ParseFloat(fields[0], 64)
			b.backoff[fields[1]], _ = strconv.ParseFloat(fields[2], 64)
		}
	}
	return b
}

func (b textbook) last(words []string) float64 {
	if logProb, ok := b.logProb[strings.Join(words, " ")]; ok {
		return logProb
	}
	return b.backoff[strings.Join(words[:len(words)-1], " ")] + b.last(words[1:])
}

func (b textbook) sentence(text string) (logProbs []float64) {
	words := []string{"<s>"}
	for _, word := range textio.AppendWords(nil, text) {
		if _, known := b.logProb[word]; !known || word == "<s>" || word == "</s>" {
			word = "<unk>"
		}
		words = append(words, word)
		logProbs = append(logProbs, b.last(words))
	}
	return append(logProbs, b.last(append(words, "</s>")))
}

// untidy sentences have odd spacing, and words that the models lack.
var untidy = rapid.Custom(func(t *rapid.T) string {
	unknown := []string{"<s>", "</s>", "z", "\x00"}
	spacing := append(slices.Repeat([]string{" "}, 12), "\t", "\r", " a ", " a b ")
	anyPart := rapid.SampledFrom(slices.Concat(someWords, unknown, spacing))
	return strings.Join(rapid.SliceOfN(anyPart, 0, 14).Draw(t, "parts"), "")
})

func TestScoresFollowTheDefinitionInAnyCompany(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := mustTrain(t, anyCorpus.Draw(t, "corpus"), anyOptions.Draw(t, "options"))
		book := newTextbook(arpaOf(t, m))
		sentences := rapid.SliceOfN(rapid.OneOf(anySentence, untidy), 1, 60).Draw(t, "sentences")
		together := mustScore(t, m, sentences...)
		for i, sentence := range sentences {
			got := together.Sentence(i)
			if !slices.Equal(got, mustScore(t, m, sentence).Words) {
				t.Fatalf("%q scores otherwise alone", sentence)
			}
			want := book.sentence(sentence)
			agree := func(w lm.Word, want float64) bool { return approx.Equal(log10(w), want, 1e-5) }
			if !slices.EqualFunc(got, want, agree) {
				t.Fatalf("%q: got %v, want log10 %v", sentence, got, want)
			}
		}
	})
}

func TestSeveralBatchesInOneCall(t *testing.T) {
	m := mustTrain(t, []string{"a b", "a c"}, Options{Order: 3})
	sentences := []string{"a b", strings.Repeat("a c z ", batchWords/2), "c a b", ""}
	together := mustScore(t, m, sentences...)
	for i, sentence := range sentences {
		if !slices.Equal(together.Sentence(i), mustScore(t, m, sentence).Words) {
			t.Errorf("sentence %d scores otherwise alone", i)
		}
	}
}

// outcomes lists all that m can predict: its words, one unknown word, and the end.
func outcomes(m *Model) []string { return append([]string{"unseen", ""}, m.trie.Vocab[3:]...) }

func TestEveryContextSumsToOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		corpus, options := anyCorpus.Draw(t, "corpus"), anyOptions.Draw(t, "options")
		for _, options.Smoothing = range smooth.Names() {
			m := mustTrain(t, corpus, options)
			seen := textio.AppendWords(nil, rapid.SampledFrom(corpus).Draw(t, "sentence"))
			for _, history := range [][]string{nil, seen, seen[:len(seen)/2], anyHistory.Draw(t, "history")} {
				sum := 0.0
				for _, word := range outcomes(m) {
					sum += probability(next(t, m, history, word))
				}
				if !approx.Equal(sum, 1, 1e-5) {
					t.Fatalf("%s, after %q: the sum is %v", options.Smoothing, history, sum)
				}
			}
		}
	})
}

func TestMassIsTheSumOverItsWords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := mustTrain(t, anyCorpus.Draw(t, "corpus"), anyOptions.Draw(t, "options"))
		words := rapid.SliceOfDistinct(anyWord, rapid.ID).Draw(t, "words")
		mass := m.Mass(words)
		for _, history := range rapid.SliceOfN(anyHistory, 1, 10).Draw(t, "histories") {
			want := probability(next(t, m, history, ""))
			for _, word := range words {
				if w := next(t, m, history, word); !w.Unknown || word == "<unk>" {
					want += probability(w)
				}
			}
			if got := probability(next(t, mass, history, "b")); !approx.Equal(got, want, 1e-5) {
				t.Fatalf("after %q: got %v, want %v", history, got, want)
			}
		}
	})
}

func TestMixturesSumToOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := mustTrain(t, anyCorpus.Draw(t, "corpus"), anyOptions.Draw(t, "options"))
		b := mustTrain(t, []string{"a x y", "b x"}, anyOptions.Draw(t, "other options"))
		weight, history := rapid.Float64Range(0.01, 0.99).Draw(t, "weight"), anyHistory.Draw(t, "history")
		sum := 0.0
		for _, word := range slices.Compact(slices.Sorted(slices.Values(append(outcomes(a), outcomes(b)...)))) {
			scores := []lm.Word{next(t, a, history, word), next(t, b, history, word)}
			sum += probability(lm.MixWord(scores, []float64{weight, 1 - weight}))
		}
		if !approx.Equal(sum, 1, 1e-5) {
			t.Fatalf("the sum is %v", sum)
		}
	})
}
