package lm_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

func unknown(probability float64) lm.Word {
	return lm.Word{LogProb: word(probability).LogProb, Unknown: true}
}

func TestTally(t *testing.T) {
	var tally lm.Tally
	tally.Add([]lm.Word{word(1.0 / 2), unknown(1.0 / 32)})
	tally.Add([]lm.Word{word(1.0 / 8)})
	if tally.Words != 3 || tally.Unknown != 1 ||
		!approx.Equal(tally.Perplexity(), 8, 1e-5) || !approx.Equal(tally.PerplexityKnown(), 4, 1e-5) {
		t.Errorf("got %+v: %v and %v", tally, tally.Perplexity(), tally.PerplexityKnown())
	}
}

func TestMixDoesNotUnderflow(t *testing.T) {
	got := lm.Mix([]float64{-5000, -5000 + math.Log(3), 0}, []float64{0.5, 0.5, 0})
	if !approx.Equal(got, -5000+math.Log(2), 1e-9) {
		t.Errorf("got %v", got)
	}
}

func TestMixWordWithUnknownWords(t *testing.T) {
	for _, c := range []struct {
		scores  []lm.Word
		weights []float64
		want    lm.Word
	}{
		{[]lm.Word{unknown(0.4), word(0.2)}, []float64{0.5, 0.5}, word(0.1)},
		{[]lm.Word{unknown(0.4), unknown(0.2)}, []float64{0.5, 0.5}, unknown(0.3)},
		{[]lm.Word{unknown(0.4), word(0.2)}, []float64{1, 0}, unknown(0.4)},
	} {
		got := lm.MixWord(c.scores, c.weights)
		if got.Unknown != c.want.Unknown || !approx.Equal(got.LogProb, c.want.LogProb, 1e-6) {
			t.Errorf("%v by %v: got %v, want %v", c.scores, c.weights, got, c.want)
		}
	}
}

func TestFitMixtureFindsTheSource(t *testing.T) {
	// Each model favours one of three words. The text is drawn from a known mixture of them.
	truth, random := []float64{0.6, 0.3, 0.1}, rand.New(rand.NewPCG(1, 1))
	models := make([][]lm.Word, len(truth))
	for range 20_000 {
		drawn := 0
		for u := random.Float64(); u > truth[drawn]; drawn++ {
			u -= truth[drawn]
		}
		if random.Float64() < 0.3 {
			drawn = random.IntN(3)
		}
		for m := range models {
			probability := 0.1
			if m == drawn {
				probability = 0.8
			}
			// A word that none knows must not sway the fit, whatever its scores.
			models[m] = append(models[m], word(probability), unknown(math.Pow(100, float64(m-3))))
		}
	}
	for m, weight := range lm.FitMixture(models) {
		if !approx.Equal(weight, truth[m], 0.02) {
			t.Errorf("model %d: got %v, want %v", m, weight, truth[m])
		}
	}
}

func TestFitMixtureOfNoKnownWords(t *testing.T) {
	if weights := lm.FitMixture([][]lm.Word{{unknown(0.5)}, {unknown(0.1)}}); weights[0] != 0.5 || weights[1] != 0.5 {
		t.Errorf("got %v", weights)
	}
}
