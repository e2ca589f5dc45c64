package align

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
)

// randomText has sentences of 1 to longest words, from so many that start with prefix.
func randomText(random *rand.Rand, prefix string, sentences, longest, words int) []string {
	lines := make([]string, sentences)
	for i := range lines {
		for range 1 + random.IntN(longest) {
			lines[i] += fmt.Sprintf("%s%d ", prefix, random.IntN(words))
		}
	}
	return lines
}

func train(t testing.TB, source, target []string, o Options) *Model {
	t.Helper()
	m, _, err := Train(source, target, o)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

type wordPair struct{ word, given string }

func lexiconOf(m *Model, d Direction) map[wordPair]float64 {
	lexicon := map[wordPair]float64{}
	for t := range m.Lexicon(d) {
		lexicon[wordPair{t.Word, t.Given}] = t.Probability
	}
	return lexicon
}

// textbookModel1 is the algorithm as Koehn's Statistical Machine Translation gives it.
func textbookModel1(predicted, given []string, iterations int) (table map[wordPair]float64) {
	probability := func(f, e string) float64 {
		if table == nil {
			return 1
		}
		return table[wordPair{f, e}]
	}
	for range iterations {
		counts, totals := map[wordPair]float64{}, map[string]float64{}
		for s := range predicted {
			others := append(strings.Fields(given[s]), "")
			for _, f := range strings.Fields(predicted[s]) {
				sum := 0.0
				for _, e := range others {
					sum += probability(f, e)
				}
				for _, e := range others {
					counts[wordPair{f, e}] += probability(f, e) / sum
					totals[e] += probability(f, e) / sum
				}
			}
		}
		for pair := range counts {
			counts[pair] /= totals[pair.given]
		}
		table = counts
	}
	return table
}

func TestModel1EqualsTheTextbook(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	source, target := randomText(random, "s", 60, 7, 35), randomText(random, "t", 60, 7, 45)
	m := train(t, source, target, Options{Model1Iterations: 5, Model1Only: true})
	wanted := [2]map[wordPair]float64{textbookModel1(target, source, 5), textbookModel1(source, target, 5)}
	for _, d := range directions {
		got := lexiconOf(m, d)
		for pair, probability := range got {
			if !approx.Equal(probability, wanted[d][pair], 1e-5) {
				t.Errorf("direction %d: p%q = %g, want %g", d, pair, probability, wanted[d][pair])
			}
		}
		for pair, want := range wanted[d] {
			likely := max(want, wanted[1-d][wordPair{pair.given, pair.word}]) > 1.01*leastCandidate
			if likely && !approx.Equal(got[pair], want, 1e-5) {
				t.Errorf("direction %d lacks p%q = %g", d, pair, want)
			}
		}
	}
}
