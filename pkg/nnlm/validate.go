package nnlm

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

// Join returns a model with the networks of all the models, and the mixing
// weights that fit the validation sentences best. The models must have been
// trained on the same text with the same shortlist.
func Join(models []*Model, valid []string) (*Model, error) {
	if len(models) == 0 || len(valid) == 0 {
		return nil, errors.New("joining needs at least one model and one validation sentence")
	}
	if err := kernel.Check(); err != nil {
		return nil, err
	}
	var members []member
	for i, m := range models {
		if !m.vocabulary.equal(models[0].vocabulary) || m.outputs() != models[0].outputs() {
			return nil, fmt.Errorf("model %d has another training text or shortlist than model 1; "+
				"mix their scores with lm-mix instead", i+1)
		}
		members = append(members, m.members...)
	}
	return mixture(context.Background(), models[0].vocabulary, members, valid), nil
}

// Like validate and scoreAlone, mixture means nothing once the context has ended.
func mixture(ctx context.Context, v *vocabulary, members []member, valid []string) *Model {
	m := &Model{vocabulary: v, members: members, mix: []float64{1}}
	if len(members) > 1 {
		var scores [][]lm.Word
		for _, n := range members {
			scores = append(scores, scoreAlone(ctx, v, n, Exact, valid))
		}
		if ctx.Err() == nil {
			m.mix = lm.FitMixture(scores)
		}
	}
	return m
}

// validate scores the sentences with a network, and records in it how far it is from self-normalised.
func validate(ctx context.Context, v *vocabulary, n member, sentences []string) (tally lm.Tally) {
	n.logZ().Mean = 0 // so that None leaves the logits as they are
	exact := scoreAlone(ctx, v, n, Exact, sentences)
	raw := scoreAlone(ctx, v, n, None, sentences)
	if ctx.Err() != nil {
		return tally
	}
	logZ := make([]float64, len(exact))
	for i := range logZ {
		logZ[i] = float64(raw[i].LogProb - exact[i].LogProb)
	}
	mean, variance := stat.PopMeanVariance(logZ, nil)
	n.logZ().Mean = mean
	n.logZ().Spread = math.Sqrt(max(variance, 0)) // equal values can round below 0
	tally.Add(exact)
	return tally
}

// scoreAlone scores validation sentences with one network, on every thread.
func scoreAlone(ctx context.Context, v *vocabulary, n member, by Normalizer, sentences []string) []lm.Word {
	alone := Model{vocabulary: v, members: []member{n}, mix: []float64{1}}
	s := alone.newScorer(by, false)
	batches := slices.Collect(slices.Chunk(sentences, 64))
	words := make([][]lm.Word, len(batches))
	parallel.For(len(batches), func(i int) {
		if ctx.Err() == nil {
			scores, _ := lm.ScoreTexts(s, batches[i]...) // a network alone cannot fail
			words[i] = slices.Concat(scores...)
		}
	})
	return slices.Concat(words...)
}
