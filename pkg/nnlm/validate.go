package nnlm

import (
	"cmp"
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
// trained on the same text with the same shortlist, and read it alike.
func Join(models []*Model, valid []lm.Sentence) (*Model, error) {
	if len(models) == 0 || len(valid) == 0 {
		return nil, errors.New("joining needs at least one model and one validation sentence")
	}
	if err := kernel.Check(); err != nil {
		return nil, err
	}
	joined := models[0].with()
	for i, m := range models {
		if err := m.Reading().Match(joined.Reading()); err != nil {
			return nil, fmt.Errorf("model %d and model 1: %w; give each a feature of its own instead", i+1, err)
		}
		joined.source = cmp.Or(joined.source, m.source)
		otherSource := m.source != nil && !m.source.equal(joined.source)
		if !m.vocabulary.equal(joined.vocabulary) || m.outputs() != models[0].outputs() || otherSource {
			return nil, fmt.Errorf("model %d has another training text or shortlist than model 1; "+
				"mix their scores with lm-mix instead", i+1)
		}
		joined.members = append(joined.members, m.members...)
	}
	hasSource := func(s lm.Sentence) bool { return s.Source != "" }
	if joined.source != nil && !slices.ContainsFunc(valid, hasSource) {
		return nil, errors.New("joining a joint model needs the validation text's source and links")
	}
	valid, err := prepare(joined.reader, valid, joined.source != nil)
	if err != nil {
		return nil, err
	}
	joined.fitMix(context.Background(), valid)
	return joined, nil
}

// Like validate and scoreAll, fitMix takes prepared sentences, and means nothing once the context has ended.
func (m *Model) fitMix(ctx context.Context, valid []lm.Sentence) {
	if len(m.members) == 1 {
		return
	}
	var scores [][]lm.Word
	for _, n := range m.members {
		scores = append(scores, m.with(n).scoreAll(ctx, Exact, valid))
	}
	if ctx.Err() == nil {
		m.mix = lm.FitMixture(scores)
	}
}

// validate scores the sentences with a model of one network, and records in that how far it is from self-normalised.
func (m *Model) validate(ctx context.Context, sentences []lm.Sentence) (tally lm.Tally) {
	n := m.members[0]
	n.LogZ.Mean = 0 // so that None leaves the logits as they are
	exact := m.scoreAll(ctx, Exact, sentences)
	raw := m.scoreAll(ctx, None, sentences)
	if ctx.Err() != nil {
		return tally
	}
	logZ := make([]float64, len(exact))
	for i := range logZ {
		logZ[i] = float64(raw[i].LogProb - exact[i].LogProb)
	}
	mean, variance := stat.PopMeanVariance(logZ, nil)
	n.LogZ.Mean = mean
	n.LogZ.Spread = math.Sqrt(max(variance, 0)) // equal values can round below 0
	tally.Add(exact)
	return tally
}

// scoreAll scores validation sentences on every thread.
func (m *Model) scoreAll(ctx context.Context, by Normalizer, sentences []lm.Sentence) []lm.Word {
	s := m.newScorer(by, false)
	batches := slices.Collect(slices.Chunk(sentences, 64))
	words := make([][]lm.Word, len(batches))
	parallel.For(len(batches), func(i int) {
		var scores lm.Scores
		if ctx.Err() == nil {
			lm.ScoreLines(s, batches[i], &scores) // only links can fail, and prepare has checked them
		}
		words[i] = scores.Words
	})
	return slices.Concat(words...)
}
