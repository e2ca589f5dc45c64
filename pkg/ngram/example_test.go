package ngram_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
)

// Train a model in memory, keep it as bytes, and score with it.
func Example() {
	sentences := func(yield func(string, error) bool) {
		for _, sentence := range []string{"the cat sat", "the dog sat", "the cat ran"} {
			if !yield(sentence, nil) {
				return
			}
		}
	}
	trained, err := ngram.Train(sentences, ngram.Options{Order: 2})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := trained.WriteBinary(&file); err != nil {
		log.Fatal(err)
	}
	model, err := ngram.Load(file.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	var scores lm.Scores
	if err := model.Score(lm.Sentences("the dog ran", "ran dog the"), &scores); err != nil {
		log.Fatal(err)
	}
	fmt.Println(lm.LogProb(scores.Sentence(0)) > lm.LogProb(scores.Sentence(1)))
	// Output: true
}
