package nnlm

import (
	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/learn"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// These make the feed-forward network a kind of member.
type (
	feedForward        struct{ *network.Network }
	feedForwardDesign  struct{ network.Shape }
	feedForwardLearner struct{ *learn.Learner }
)

var normalizers = map[Normalizer]network.Normalizer{Exact: network.Exact, Int8: network.Int8, None: network.None}

func getFeedForward(f *safetensors.File, prefix string) (member, error) {
	if !network.Has(f, prefix) {
		return nil, nil
	}
	n, err := network.Get(f, prefix)
	if err != nil {
		return nil, err
	}
	return feedForward{n}, nil
}

func (n feedForward) design() design { return feedForwardDesign{n.Shape()} }

func (n feedForward) logZ() *network.LogZ { return &n.LogZ }

func (n feedForward) evaluator(normalizer Normalizer, shortlistOnly bool) evaluator {
	e := network.NewEvaluator(n.Network, normalizers[normalizer], shortlistOnly)
	return func(logProbs []float32, b *batch) { e.Score(logProbs, &b.Batch) }
}

func (n feedForward) learner(counts []float64, settings learn.Settings) learner {
	settings.Tied = n.Tied()
	return feedForwardLearner{learn.New(n.Network, counts, settings)}
}

func (d feedForwardDesign) describe() Member {
	return Member{
		Order: d.Order, Projection: d.Projection, Hidden: d.Hidden, Weights: d.Weights(),
		Shortlist: d.Outputs - network.FirstWord, InputWords: d.Inputs - network.FirstWord,
	}
}

func (d feedForwardDesign) memory(settings learn.Settings) (weights, learning int) {
	return 4 * d.Size(), learn.Memory(d.Shape, settings)
}

func (d feedForwardDesign) learner(counts []float64, settings learn.Settings) learner {
	start := learn.Start(d.Shape, counts, settings.Seed)
	return feedForwardLearner{learn.New(start, counts, settings)}
}

func (l feedForwardLearner) snapshot() member { return feedForward{l.Network()} }

func (l feedForwardLearner) clock() *learn.Clock { return &l.Clock }
