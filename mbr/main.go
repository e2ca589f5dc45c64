// Command mbr ranks each list by how much its hypotheses agree with the rest.
package main

import (
	"math"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/app/rerank"
	"github.com/shortlist-mt/shortlist/internal/app/testset"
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
	var consensus rerank.Consensus
	var options metric.Options
	name := cmd.Flags.String("metric", "chrf", "measure agreement by `METRIC`: chrf, bleu, or a sum of them")
	cmd.Flags.BoolVar(&consensus.Pooled, "pooled", false, "score against pooled counts, in linear time")
	cmd.Flags.Float64Var(&consensus.Scale, "scale", 1, "multiply the scores by `FACTOR` before the softmax; 0 weights all alike")
	cmd.Flags.StringVar(&consensus.Name, "name", "MBR", "call the new feature `NAME`")
	top := cmd.Top()
	testset.TextFlags(cmd, &options)
	loop := filter.New(cmd)
	cmd.Run(func() (err error) {
		if !(consensus.Scale >= 0) || math.IsInf(consensus.Scale, 0) {
			return cli.Usagef("--scale must be a finite number, 0 or more")
		}
		if consensus.Name == "" {
			return cli.Usagef("--name must not be empty")
		}
		options.References = [][]string{{"a"}} // or NIST would ask for some, before it could be refused
		if consensus.Metric, err = metric.New(*name, options); err == nil {
			_, err = metric.Consensus(consensus.Metric, nil, nil)
		}
		if err != nil {
			return cli.Usagef("%w", err)
		}
		loop.Slow = true
		return loop.Run(consensus.Stages(*top))
	})
}
