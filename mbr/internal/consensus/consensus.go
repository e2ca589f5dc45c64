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
	"github.com/shortlist-mt/shortlist/pkg/nbest"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

const mostPairwise = 20_000

// A Ranking holds the settings of a consensus.
type Ranking struct {
	Pooled bool
	Scale  float64 // turns scores into log probabilities
	Name   string  // of the feature to add
	Top    int     // how many of each list to write, or 0 for all

	Unlimited bool // take lists of any size that the loop does

	metric *metric.Metric
}

// SetMetric sets the metric, if it is one that a consensus can use.
func (c *Ranking) SetMetric(name string, options metric.Options) (err error) {
	options.References = [][]string{{"a"}} // or NIST would ask for some, before it could be refused
	c.metric, err = metric.New(name, options)
	if err != nil {
		return err
	}
	_, err = c.expect(nil, nil)
	return err
}

// expect returns the expected scores, or for an error rate their negatives, since a higher total is better.
func (c *Ranking) expect(texts []string, probabilities []float64) ([]float64, error) {
	consensus := metric.Consensus
	if c.Pooled {
		consensus = metric.PooledConsensus
	}
	expected, err := consensus(c.metric, texts, probabilities)
	floats.Scale(c.metric.Sign(), expected)
	return expected, err
}

// Stages returns the stages that rank by the metric.
func (c *Ranking) Stages() func() filter.Stage {
	return func() filter.Stage {
		var ranker rerank.Ranker
		return filter.Stage{Work: func(b *filter.Batch) error {
			return b.EachList(func(list *nbest.List) error {
				if err := c.score(list); err != nil {
					return err
				}
				b.Out = ranker.Append(b.Out, list.Records, c.Top)
				return nil
			})
		}}
	}
}

func (c *Ranking) score(list *nbest.List) error {
	if len(list.Records) > mostPairwise && !c.Pooled && !c.Unlimited {
		return list.Errorf(mostPairwise, "to compare every pair of over %d hypotheses would take many minutes; "+
			"if the ids are right, give --pooled, or raise --max-list-size", mostPairwise)
	}
	texts, probabilities, err := c.distribution(list)
	if err != nil {
		return err
	}
	expected, err := c.expect(texts, probabilities)
	if err != nil {
		return err
	}
	return c.setTotals(list, expected)
}

// distribution returns the list's texts, and the probability that each is the reference.
func (c *Ranking) distribution(list *nbest.List) (texts []string, probabilities []float64, err error) {
	texts = make([]string, len(list.Records))
	scores := make([]float64, len(texts))
	for i := range list.Records {
		r := &list.Records[i]
		switch {
		case r.Feature(c.Name) != nil:
			return nil, nil, list.Errorf(i, "the feature %s is already there; choose another with --name", c.Name)
		case c.Scale > 0 && !scoredAlike(r, &list.Records[0]):
			return nil, nil, list.Errorf(i, "only some records of this list have a total or a score; "+
				"run combine first, or weight them alike with --scale 0")
		case r.Total.IsSet():
			scores[i] = r.Total.Float()
		default:
			scores[i] = r.Score.Float()
		}
		texts[i] = r.Text
	}
	return texts, softmax(scores, c.Scale), nil
}

func (c *Ranking) setTotals(list *nbest.List, expected []float64) error {
	for i, score := range expected {
		score = math.Round(score*1e8)/1e8 + 0 // equal texts must tie, and adding 0 turns -0 into 0
		if math.IsNaN(score) || math.IsInf(score, 0) {
			return list.Errorf(i, "the expected score is too large to be a number; scale down the metric")
		}
		r := &list.Records[i]
		r.Total = record.NewNumber(score)
		r.AddFeature(c.Name, r.Total)
	}
	return nil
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
