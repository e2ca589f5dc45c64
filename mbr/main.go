// Command mbr ranks each list by how much its hypotheses agree with the rest.
package main

import (
	"math"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/mbr/internal/consensus"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

var help = cli.Help{
	Name:     "mbr",
	Operands: "[FILE...]",
	Summary: `Rank each list by minimum Bayes risk: score each hypothesis against all of them, each
weighted by the softmax of its total, or else of its score. The expected score becomes
the total, and a feature that tune can weight.`,
	Example: `combine test.jsonl | mbr --top 1 | nbest-write --to text
mbr --pooled --scale 0 samples.jsonl | bleu --metrics chrf
mbr --metric bleu dev.jsonl | tune --ref dev.ref > weights`,
}

func main() {
	cmd := cli.New(help)
	var ranking consensus.Ranking
	var options metric.Options
	name := cmd.Flags.String("metric", "chrf", "measure agreement by `METRIC`: chrf, bleu, or a sum of them")
	cmd.Flags.BoolVar(&ranking.Pooled, "pooled", false, "score against pooled counts, in linear time")
	cmd.Flags.Float64Var(&ranking.Scale, "scale", 1,
		"multiply the scores by `FACTOR` before the softmax; 0 weights all alike")
	cmd.Flags.StringVar(&ranking.Name, "name", "MBR", "call the new feature `NAME`")
	top := cmd.Top()
	cmd.Flags.StringVar(&options.Tokenize, "tokenize", "none", "split words as `none|13a|char|zh` before comparing")
	cmd.Flags.BoolVar(&options.Lowercase, "lowercase", false, "ignore case")
	loop := filter.New(cmd)
	cmd.Run(func() error {
		if !(ranking.Scale >= 0) || math.IsInf(ranking.Scale, 0) {
			return cli.Usagef("--scale must be a finite number, 0 or more")
		}
		if ranking.Name == "" {
			return cli.Usagef("--name must not be empty")
		}
		if err := ranking.SetMetric(*name, options); err != nil {
			return cli.Usagef("%w", err)
		}
		loop.Slow, loop.WritesRecords = true, true
		return loop.Run(ranking.Stages(*top))
	})
}
