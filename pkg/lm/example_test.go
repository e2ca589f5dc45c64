package lm_test

import (
	"fmt"
	"log"
	"math"

	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
)

func word(probability float64) lm.Word { return lm.Word{LogProb: float32(math.Log(probability))} }

// Score sentences under a model from a file. The last score of each is that of its end.
func ExampleScoreTexts() {
	model, err := ngram.Open("../ngram/testdata/tiny.arpa")
	if err != nil {
		log.Fatal(err)
	}
	defer model.Close()
	scores, err := lm.ScoreTexts(model, "a b", "a zzz")
	if err != nil {
		log.Fatal(err)
	}
	for _, words := range scores {
		fmt.Printf("log10 %.4f, second word unknown: %v\n", lm.LogProb(words)/math.Ln10, words[1].Unknown)
	}
	// Output:
	// log10 -0.5625, second word unknown: false
	// log10 -3.6250, second word unknown: true
}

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
