package nnlm_test

import (
	"context"
	"fmt"
	"log"

	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/nnlm"
)

func Example() {
	text := func(yield func(string, error) bool) {
		for i := 0; i < 2000 && yield("the cat sat down", nil); i++ {
		}
	}
	job := nnlm.Job{Options: nnlm.DefaultOptions(), Corpora: []nnlm.Corpus{{Sentences: text, Weight: 1}}}
	job.Projections, job.Hidden = []int{16}, []int{16}
	model, err := nnlm.Train(context.Background(), job)
	if err != nil {
		log.Fatal(err)
	}

	scorer, err := model.Scorer(nnlm.ScoreOptions{})
	if err != nil {
		log.Fatal(err)
	}
	var scores lm.Scores
	if err := scorer.Score(lm.Sentences("the cat sat down", "cat the down sat"), &scores); err != nil {
		log.Fatal(err)
	}
	fmt.Println(lm.LogProb(scores.Sentence(0)) > lm.LogProb(scores.Sentence(1)))
	// Output: true
}
