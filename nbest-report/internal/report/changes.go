package report

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// changes are the sentences in which a system differs most from its baseline.
type changes struct {
	Baseline, System, Metric string
	Sentences, Changed       int
	Gains, Losses            ranking

	score *score // the system's, against the baseline
}

type ranking struct {
	Count int
	Shown []change
}

type change struct {
	ID, Source    string
	References    []string
	Before, After version
	Effect        float64 // on the score of the whole set

	sentence int
}

type version struct {
	Label string
	Score float64
	Spans []span
}

// rankChanges goes by what each sentence alone does to the score of the whole set.
// Their own scores would put the shortest first.
func rankChanges(set *testset.Set, before, after *output, sources []string, most int) *changes {
	m := set.Metrics[0]
	all := &changes{Baseline: before.label, System: after.label, Metric: m.Name(), Sentences: len(after.stats)}
	gains, losses := all.measure(set, before, after)
	rank := func(changed []change) ranking {
		slices.SortStableFunc(changed, largerEffectFirst)
		shown := changed[:min(len(changed), most)]
		for k := range shown {
			c := &shown[k]
			i := c.sentence
			c.ID = set.ID(i).String()
			c.Source = cmp.Or(sources[i], after.sources[i], before.sources[i])
			for _, reference := range set.References(i) {
				c.References = append(c.References, textio.Trim(reference))
			}
			removed, added := markDifferences(before.texts[i], after.texts[i])
			c.Before = version{before.label, m.SentenceScore(before.stats[i]), removed}
			c.After = version{after.label, m.SentenceScore(after.stats[i]), added}
		}
		return ranking{len(changed), shown}
	}
	all.Gains, all.Losses = rank(gains), rank(losses)
	return all
}

func largerEffectFirst(a, b change) int { return cmp.Compare(math.Abs(b.Effect), math.Abs(a.Effect)) }

func (c *changes) measure(set *testset.Set, before, after *output) (gains, losses []change) {
	m := set.Metrics[0]
	sum := m.Sum(before.stats)
	swapped := make([]float64, m.Size())
	for i := range after.stats {
		if before.texts[i] == after.texts[i] {
			continue
		}
		c.Changed++
		floats.Add(floats.SubTo(swapped, after.stats[i], before.stats[i][:m.Size()]), sum)
		effect := m.Score(swapped) - m.Score(sum)
		switch {
		case m.Sign()*effect > 0:
			gains = append(gains, change{sentence: i, Effect: effect})
		case m.Sign()*effect < 0:
			losses = append(losses, change{sentence: i, Effect: effect})
		}
	}
	return gains, losses
}
