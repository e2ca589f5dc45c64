package ngram

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/internal/test/realdata"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

// The corpus "a b", "a c" gives bigram models small enough to work out by hand.
// Its unigrams are interpolated with 1/5, for <unk>, </s>, a, b and c.
func TestSmoothingsByHand(t *testing.T) {
	// Kneser-Ney counts a, b and c once and </s> twice; the others count 2, 1, 1 and 2.
	const fixedB, singleB, katzB, wittenB = 0.5/5 + 2.5/25, 0.4/5 + 2.4/25, 0.5/6 + 2.0/30, 1.0/10 + 4.0/50
	for smoothing, want := range map[string]struct{ b, a float64 }{ // after "a"
		"modified-kneser-ney":         {0.5/2 + 0.5*fixedB, 0.5 * fixedB},
		"modified-kneser-ney-backoff": {0.5 / 2, 0.5 * fixedB / (1 - 2*fixedB)},
		"kneser-ney":                  {(1 - 2.0/3) / 2, 2.0 / 3 * singleB / (1 - 2*singleB)}, // discounts 3/5 and 4/6
		"good-turing":                 {0.5 / 2, 0.5 * (katzB + 1.0/6) / (1 - 2*katzB)},
		"witten-bell":                 {1.0/4 + 0.5*wittenB, 0.5 * (wittenB + 1.0/10)},
	} {
		m := mustTrain(t, []string{"a b", "a c"}, Options{Order: 2, Smoothing: smoothing})
		b, a := probability(next(t, m, []string{"a"}, "b")), probability(next(t, m, []string{"a"}, "a"))
		if !approx.Equal(b, want.b, 1e-6) || !approx.Equal(a, want.a, 1e-6) {
			t.Errorf("%s: got %v and %v, want %v", smoothing, b, a, want)
		}
	}
}

func TestKeepsExactlyTheNGramsAboveTheThresholds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		corpus, order := anyCorpus.Draw(t, "corpus"), rapid.IntRange(2, 9).Draw(t, "order")
		threshold := rapid.IntRange(0, 2).Draw(t, "threshold")
		counts := map[string]int{}
		for _, line := range corpus {
			words := textio.AppendWords(nil, "<s> "+line+" </s>")
			for i := range words {
				for n := 2; n <= order && i+n <= len(words); n++ {
					counts[strings.Join(words[i:i+n], " ")]++
				}
			}
		}
		m := mustTrain(t, corpus, Options{Order: order, Prune: []int{0, threshold}})
		listed := newTextbook(arpaOf(t, m)).logProb
		for ngram, count := range counts {
			if _, kept := listed[ngram]; kept != (count > threshold) {
				t.Fatalf("%q, seen %d times: kept is %v", ngram, count, kept)
			}
		}
		for ngram := range listed {
			if strings.Contains(ngram, " ") && counts[ngram] == 0 {
				t.Fatalf("%q is not in the text", ngram)
			}
		}
	})
}

func TestVocabularyLimits(t *testing.T) {
	for _, c := range []struct {
		Options
		want string
	}{
		{Options{}, "b a c"},
		{Options{VocabSize: 1}, "b"},
		{Options{Prune: []int{1}}, "b a"},
		{Options{Vocab: []string{"z", "c", "c", "<s>"}}, "c z"},
	} {
		c.Order = 2
		if got := strings.Join(mustTrain(t, []string{"a b b", "b a c"}, c.Options).trie.Vocab[3:], " "); got != c.want {
			t.Errorf("%+v: got %q, want %q", c.Options, got, c.want)
		}
	}
}

func TestSameModelOnAnyThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	zipf := rand.NewZipf(rand.New(rand.NewPCG(1, 1)), 1.2, 1, 2000)
	corpus := make([]string, 30_000)
	for i := range corpus {
		corpus[i] = fmt.Sprint(zipf.Uint64(), zipf.Uint64(), zipf.Uint64(), zipf.Uint64(), zipf.Uint64())
	}
	var models [][]byte
	for _, threads := range []int{1, 7} {
		runtime.GOMAXPROCS(threads)
		models = append(models, binaryOf(t, mustTrain(t, corpus, Options{Order: 4, Prune: []int{0, 0, 1}})))
	}
	if !slices.Equal(models[0], models[1]) {
		t.Error("the models differ")
	}
}

func TestTrainStopsAtAnError(t *testing.T) {
	failure := errors.New("the disk failed")
	failing := func(yield func(string, error) bool) { _ = yield("a b", nil) && yield("", failure) }
	_, err := Train(failing, Options{Order: 2})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}

func realLines(t *testing.T, name string) []string {
	lines, err := textio.ReadLines(realdata.Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func tallyOf(words []lm.Word) *lm.Tally {
	var tally lm.Tally
	tally.Add(words)
	return &tally
}

func TestEqualsKenLM(t *testing.T) {
	m := mustTrain(t, realLines(t, "ted-zh-en/lm.train.gz"), Options{Order: 4})
	var counts []int
	for _, level := range m.trie.Levels {
		counts = append(counts, len(level.Words))
	}
	if !slices.Equal(counts, []int{25840, 212471, 458078, 589160}) || m.Warnings() != nil {
		t.Errorf("counts %v, warnings %q", counts, m.Warnings())
	}
	scores := mustScore(t, m, realLines(t, "ted-zh-en/lm.valid")...)
	expected := realLines(t, "expected/ted-zh-en.kn4.tsv")
	if len(expected) != len(scores.Ends) {
		t.Fatalf("%d lines are expected, and there are %d", len(expected), len(scores.Ends))
	}
	for i, line := range expected {
		var want float64
		var unknown int
		if _, err := fmt.Sscan(line, &want, &unknown); err != nil {
			t.Fatal(err)
		}
		words := scores.Sentence(i)
		got := lm.LogProb(words) / math.Ln10
		if !approx.Equal(got, want, 2e-3) || tallyOf(words).Unknown != unknown {
			t.Fatalf("line %d is off by %v, with %d unknown words", i+1, got-want, tallyOf(words).Unknown)
		}
	}
}

func TestPublishedPennTreebankPerplexity(t *testing.T) {
	m := mustTrain(t, realLines(t, "ptb/train.gz"), Options{Order: 5})
	tally := tallyOf(mustScore(t, m, realLines(t, "ptb/test.gz")...).Words)
	if !approx.Equal(tally.Perplexity(), 141.2, 0.05) || tally.Unknown != 0 {
		t.Errorf("perplexity %v, with %d unknown words", tally.Perplexity(), tally.Unknown)
	}
}

func TestCharacter20Grams(t *testing.T) {
	lines := realLines(t, "ted-zh-en/lm.valid")
	for i, line := range lines {
		lines[i] = strings.Join(strings.Split(strings.ReplaceAll(line, " ", "_"), ""), " ")
	}
	perplexity := func(order int) float64 {
		m := mustTrain(t, lines[100:], Options{Order: order})
		return tallyOf(mustScore(t, m, lines[:100]...).Words).PerplexityKnown()
	}
	long, short := perplexity(20), perplexity(3)
	if !(long < 0.8*short) {
		t.Errorf("perplexity %v at order 20, and %v at order 3", long, short)
	}
}
