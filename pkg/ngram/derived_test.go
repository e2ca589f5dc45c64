package ngram

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/smooth"
)

func checkSums(t *rapid.T, m *Model, corpus []string) {
	seen := textio.AppendWords(nil, rapid.SampledFrom(corpus).Draw(t, "sentence"))
	for _, history := range [][]string{nil, seen, seen[:len(seen)/2], anyHistory.Draw(t, "history")} {
		sum := 0.0
		for _, word := range outcomes(m) {
			sum += probability(next(t, m, history, word))
		}
		if !approx.Equal(sum, 1, 1e-4) {
			t.Fatalf("after %q the sum is %v", history, sum)
		}
	}
}

func TestAMixedModelInterpolatesItsNGrams(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		first, second := anyCorpus.Draw(t, "first"), anyCorpus.Draw(t, "second")
		a := mustTrain(t, first, Options{Order: 3})
		b := mustTrain(t, second, Options{Order: rapid.IntRange(1, 3).Draw(t, "order")})
		weights := []float64{0.3, 0.7}
		mixed, err := Mix([]*Model{a, b}, weights)
		if err != nil {
			t.Fatal(err)
		}
		checkSums(t, mixed, slices.Concat(first, second))
		ofA, ofB := mustScore(t, a, first...).Words, mustScore(t, b, first...).Words
		for i, got := range mustScore(t, mixed, first...).Words {
			want := lm.MixWord([]lm.Word{ofA[i], ofB[i]}, weights)
			if !slices.ContainsFunc(first, hasMarker) && !approx.Equal(probability(got), probability(want), 1e-5) {
				t.Fatalf("word %d: got %v, want %v", i, got, want)
			}
		}
	})
}

func hasMarker(sentence string) bool { return strings.Contains(sentence, "<") }

func TestPrunedModelsKeepTheirSizeAndSumToOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		corpus := anyCorpus.Draw(t, "corpus")
		m := mustTrain(t, corpus, anyOptions.Draw(t, "options"))
		size := m.Words() + rapid.IntRange(0, 30).Draw(t, "kept")
		pruned, err := m.PruneTo(size)
		if err != nil {
			t.Fatal(err)
		}
		checkSums(t, pruned, corpus)
		again, err := parseARPA(arpaOf(t, pruned))
		if err != nil {
			t.Fatal(err)
		}
		for _, count := range again.trie.Sizes() {
			size -= count
		}
		if size < 0 {
			t.Fatalf("%d n-grams too many are left", -size)
		}
	})
}

// In a model of bigrams, each loss can be worked out by taking the bigram out and summing over all words.
func TestLossesAreRelativeEntropies(t *testing.T) {
	m := mustTrain(t, []string{"a b c", "a b a", "b b a c", "c a"}, Options{Order: 2})
	losses := smooth.LossesOf(m.trie)
	shares := map[uint32]float64{} // what each context's loss is of its entropy, which must not vary with the word
	for i, words := range m.trie.NGrams(1, 0, len(losses[1])) {
		one := smooth.Losses{nil, slices.Repeat([]float32{1}, len(losses[1]))}
		one[1][i] = 0
		without, _ := newModel(one.Prune(m.trie, 0.5), nil)
		history := strings.Fields(strings.TrimPrefix(m.trie.Vocab[words[0]], "<s>"))
		entropy := 0.0
		for _, word := range outcomes(m) {
			p := probability(next(t, m, history, word))
			entropy += p * math.Log(p/probability(next(t, without, history, word)))
		}
		share := math.Log1p(float64(losses[1][i])) / entropy
		if earlier, found := shares[words[0]]; found && !approx.Equal(share, earlier, 2e-3) {
			t.Errorf("the bigram %v has a share of %v, and an earlier one %v", words, share, earlier)
		}
		shares[words[0]] = share
	}
	sum := 0.0
	for share := range maps.Values(shares) {
		sum += share
	}
	if !(sum > 0.85 && sum <= 1) { // the rest is that of <unk>
		t.Errorf("the contexts' probabilities are %v", shares)
	}
}

func TestTrainingOnDiskWritesTheSameFiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		corpus, options := anyCorpus.Draw(t, "corpus"), anyOptions.Draw(t, "options")
		want := mustTrain(t, corpus, options)
		training, err := readText(textio.Each(corpus), options, 0)
		if err != nil {
			t.Fatal(err)
		}
		got, err := training.onDisk(rapid.Int64Range(1, 2000).Draw(t, "bytes"))
		if err != nil {
			t.Fatal(err)
		}
		defer got.Close()
		var text, binary bytes.Buffer
		if got.WriteARPA(&text) != nil || text.String() != arpaOf(t, want) {
			t.Fatalf("got\n%s\nwant\n%s", &text, arpaOf(t, want))
		}
		if got.WriteBinary(&binary) != nil || !bytes.Equal(binary.Bytes(), binaryOf(t, want)) {
			t.Fatal("the binary files differ")
		}
		if !slices.Equal(got.Warnings(), want.Warnings()) {
			t.Fatalf("the warnings are %q, want %q", got.Warnings(), want.Warnings())
		}
	})
}
