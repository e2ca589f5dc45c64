package lm_test

import (
	"flag"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

func init() { flag.Set("rapid.seed", "1") }

var anyWord = rapid.Custom(func(t *rapid.T) lm.Word {
	logProbs := rapid.SampledFrom([]float32{0, -1e-40, -1, -1, -1.0000001, -7, -230, -800, -1e30})
	return lm.Word{LogProb: logProbs.Draw(t, "logprob"), Unknown: rapid.IntRange(0, 3).Draw(t, "unknown") == 3}
})

var anyModels = rapid.Custom(func(t *rapid.T) [][]lm.Word {
	words := rapid.IntRange(0, 8).Draw(t, "words")
	return rapid.SliceOfN(rapid.SliceOfN(anyWord, words, words), 1, 4).Draw(t, "models")
})

func TestFittedWeightsAreShares(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		weights, sum := lm.FitMixture(anyModels.Draw(t, "models")), 0.0
		for _, weight := range weights {
			sum += weight
		}
		if !approx.Equal(sum, 1, 1e-9) || slices.Min(weights) < 0 {
			t.Fatalf("got %v", weights)
		}
	})
	if weights := lm.FitMixture(nil); len(weights) != 0 {
		t.Errorf("no models: got %v", weights)
	}
}

func TestScoresOfUnknownWordsHaveNoSayInTheFit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		models := anyModels.Draw(t, "models")
		want := lm.FitMixture(models)
		for i := range models[0] {
			if models[0][i].Unknown {
				models[0][i].LogProb = 0
			}
		}
		if got := lm.FitMixture(models); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

// The first model is twice as good on the one word that it knows, and lacks
// the other three. 0.4(1+w) × (0.2(1-w))³ is greatest at w = 0.
func TestFitDoesNotFavourASmallVocabulary(t *testing.T) {
	small := []lm.Word{word(0.8), unknown(0.2), unknown(0.2), unknown(0.2)}
	large := []lm.Word{word(0.4), word(0.2), word(0.2), word(0.2)}
	if weights := lm.FitMixture([][]lm.Word{small, large}); !approx.Equal(weights[0], 0, 1e-5) {
		t.Errorf("got %v", weights)
	}
}

func TestMixedWordIsFiniteAndNoLikelierThanItsParts(t *testing.T) {
	anyWeight := rapid.SampledFrom([]float64{0, 5e-324, 1e-6, 0.5, 1})
	rapid.Check(t, func(t *rapid.T) {
		a, b, weight := anyWord.Draw(t, "a"), anyWord.Draw(t, "b"), anyWeight.Draw(t, "weight")
		got := lm.MixWord([]lm.Word{a, b}, []float64{weight, 1 - weight}).LogProb
		if !(-math.MaxFloat32 <= got && got <= max(a.LogProb, b.LogProb)+1e-6) {
			t.Fatalf("got %v", got)
		}
	})
}

func TestMixOfImpossibleWords(t *testing.T) {
	if got := lm.Mix([]float64{math.Inf(-1), math.Inf(-1)}, []float64{0.5, 0.5}); !math.IsInf(got, -1) {
		t.Errorf("got %v", got)
	}
}
