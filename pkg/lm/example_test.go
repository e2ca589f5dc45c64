package lm_test

import (
	"fmt"
	"math"

	"github.com/shortlist-mt/shortlist/pkg/lm"
)

func word(probability float64) lm.Word { return lm.Word{LogProb: float32(math.Log(probability))} }

// Fit a mixture of two models on their scores of a text of two words.
func ExampleFitMixture() {
	first, second := []lm.Word{word(0.5), word(0.1)}, []lm.Word{word(0.1), word(0.3)}
	weights := lm.FitMixture([][]lm.Word{first, second})

	var alone, mixed lm.Tally
	alone.Add(first)
	for i := range first {
		mixed.Add([]lm.Word{lm.MixWord([]lm.Word{first[i], second[i]}, weights)})
	}
	fmt.Printf("weights %.3f: perplexity %.2f, down from %.2f\n", weights, mixed.Perplexity(), alone.Perplexity())
	// Output: weights [0.625 0.375]: perplexity 4.04, down from 4.47
}
