// Package consensus ranks each list by minimum Bayes risk (Kumar and Byrne 2004). The total of a hypothesis h is
//
//	Σ_r p(r) score(h, r),  with p(r) ∝ exp(scale × total of r),
//
// over the hypotheses r of its own list.
package consensus

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/app/rerank"
	"github.com/shortlist-mt/shortlist/pkg/metric"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A Ranking holds the settings of a consensus.
type Ranking struct {
	Pooled bool
	Scale  float64 // turns scores into log probabilities
	Name   string  // of the feature to add

	metric *metric.Metric
}

// SetMetric sets the metric, if it is one that a consensus can use.
func (c *Ranking) SetMetric(name string, options metric.Options) (err error) {
	options.References = [][]string{{"a"}} // or NIST would ask for some, before it could be refused
	c.metric, err = metric.New(name, options)
	if err != nil {
		return err
	}
	_, err = metric.Consensus(c.metric, nil, nil)
	return err
}

// Stages returns the stages that write the first top of each list.
func (c *Ranking) Stages(top int) func() filter.Stage {
	return func() filter.Stage {
		var ranker rerank.Ranker
		return filter.Stage{Work: func(b *filter.Batch) error {
			for first, list := range b.Lists() {
				if err := c.score(b, first, list); err != nil {
					return err
				}
				b.Out = ranker.Append(b.Out, list, top)
			}
			return nil
		}}
	}
}

func (c *Ranking) score(b *filter.Batch, first int, list []record.Record) error {
	texts, scores := make([]string, len(list)), make([]float64, len(list))
	for i := range list {
		r := &list[i]
		switch {
		case r.Feature(c.Name) != nil:
			return b.Errorf(first+i, "the feature %s is already there; choose another with --name", c.Name)
		case c.Scale > 0 && !scoredAlike(r, &list[0]):
			return b.Errorf(first+i, "only some records of this list have a total or a score; "+
				"run combine first, or weight them alike with --scale 0")
		case r.Total.IsSet():
			scores[i] = r.Total.Float()
		default:
			scores[i] = r.Score.Float()
		}
		texts[i] = r.Text
	}
	expect := metric.Consensus
	if c.Pooled {
		expect = metric.PooledConsensus
	}
	expected, err := expect(c.metric, texts, softmax(scores, c.Scale))
	for i, score := range expected {
		score = math.Round(score*1e8) / 1e8 // equal texts must tie
		if math.IsNaN(score) || math.IsInf(score, 0) {
			return b.Errorf(first+i, "the expected score is too large to be a number; scale down the sum in --metric")
		}
		list[i].Total = record.NewNumber(score)
		list[i].AddFeature(c.Name, list[i].Total)
	}
	return err
}

// scoredAlike reports whether both records have a total, or both just a score, or both neither.
func scoredAlike(a, b *record.Record) bool {
	if a.Total.IsSet() || b.Total.IsSet() {
		return a.Total.IsSet() && b.Total.IsSet()
	}
	return a.Score.IsSet() == b.Score.IsSet()
}

func softmax(scores []float64, scale float64) []float64 {
	highest := floats.Max(scores)
	for i, score := range scores {
		scores[i] = math.Exp(scale * max(score-highest, -math.MaxFloat64))
	}
	floats.Scale(1/floats.Sum(scores), scores)
	return scores
}
