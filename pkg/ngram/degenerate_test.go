package ngram

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

// A few lines, each repeated, leave gaps in the counts of counts and contexts
// that have seen every word or only one.
var repetitiveCorpus = rapid.Custom(func(t *rapid.T) []string {
	anyLine := rapid.SampledFrom([]string{"", "a", "a a a a a a a a", "a b", "b a <unk>", "<unk>", "c"})
	anyCount := rapid.SampledFrom([]int{1, 2, 3, 4, 8, 3000})
	corpus := []string{"a"}
	for range rapid.IntRange(0, 4).Draw(t, "lines") {
		corpus = append(corpus, slices.Repeat([]string{anyLine.Draw(t, "line")}, anyCount.Draw(t, "count"))...)
	}
	return corpus
})

func TestRepetitiveTextGivesADistribution(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := mustTrain(t, repetitiveCorpus.Draw(t, "corpus"), anyOptions.Draw(t, "options"))
		history := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "a", "b", "z"}), 0, 5).Draw(t, "history")
		sum := 0.0
		for _, word := range append([]string{"", "<unk>"}, m.trie.Vocab[3:]...) {
			p := probability(next(t, m, history, word))
			if !(p > 0) {
				t.Fatalf("%q has probability %v", word, p)
			}
			sum += p
		}
		if !approx.Equal(sum, 1, 1e-4) {
			t.Fatalf("the probabilities sum to %v", sum)
		}
	})
}

func TestMassThatIsNotFinite(t *testing.T) {
	for _, e := range []edit{
		{name: "underflow", pairs: []string{"-0.75\t</s>", "-1000\t</s>"}},
		{name: "overflow", pairs: []string{"<s>\t-0.5", "<s>\t1000"}},
	} {
		m, err := parseARPA(e.apply(t))
		if err != nil {
			t.Fatal(err)
		}
		err = m.Mass(nil).Score(lm.Sentences(""), new(lm.Scores))
		if err == nil || !strings.Contains(err.Error(), "not finite") {
			t.Errorf("%s: got %v", e.name, err)
		}
	}
}
