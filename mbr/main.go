// Command mbr ranks each list by how much its hypotheses agree with the rest.
package main

import (
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/app/outside"
	"github.com/shortlist-mt/shortlist/internal/text/tokenizer"
	"github.com/shortlist-mt/shortlist/mbr/internal/consensus"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

var help = cli.Help{
	Name:     "mbr",
	Operands: "[FILE...] [-- COMMAND [ARGUMENT...]]",
	Summary: `Rank each list by minimum Bayes risk: score each hypothesis against all of them, each
weighted by the softmax of its total, or else of its score. The expected score becomes
the total, and a feature that tune can weight. With a command, the score is the number that
it prints for each line of hypothesis, tab and reference.`,
	Example: `combine test.jsonl | mbr --top 1 | nbest-write --to text
mbr --pooled --scale 0 samples.jsonl | bleu --metrics chrf
mbr --metric bleu dev.jsonl | tune --ref dev.ref > weights
mbr --metric wer --top 1 speech.jsonl | bleu --metrics wer
mbr --with-source --top 1 systems.jsonl -- python3 comet.py`,
}

var metricFlags = []string{"metric", "pooled", "tokenize", "lowercase"}

func main() {
	cmd := cli.New(help)
	var ranking consensus.Ranking
	var options metric.Options
	flags := cmd.Flags
	name := flags.String("metric", "chrf",
		"measure agreement by `METRIC`: chrf, chrf++, bleu, wer, cer, ter, or a sum of them")
	flags.BoolVar(&ranking.Pooled, "pooled", false, "score against pooled counts, in linear time")
	flags.Float64Var(&ranking.Scale, "scale", 1,
		"multiply the scores by `FACTOR` before the softmax; 0 weights all alike")
	flags.StringVar(&ranking.Name, "name", "MBR", "call the new feature `NAME`")
	top := cmd.Top()
	flags.StringVar(&options.Tokenize, "tokenize", "none", "split words as `"+tokenizer.Choices+"` before comparing")
	flags.BoolVar(&options.Lowercase, "lowercase", false, "ignore case")
	withSource := flags.Bool("with-source", false, "give the command the source and a tab before each pair")
	loop := filter.New(cmd)
	loop.Slow, loop.WritesRecords = true, true
	cmd.Run(func() error {
		ranking.Top, ranking.Unlimited = *top, flags.Changed("max-list-size")
		command := outside.TakeCommand(cmd)
		switch {
		case !(ranking.Scale >= 0) || math.IsInf(ranking.Scale, 0):
			return cli.Usagef("--scale must be a finite number, 0 or more")
		case ranking.Name == "":
			return cli.Usagef("--name must not be empty")
		case len(command) > 0 && slices.ContainsFunc(metricFlags, flags.Changed):
			return cli.Usagef("a command takes the place of --metric, --pooled, --tokenize and --lowercase; " +
				"leave them out, and name the input before --")
		case len(command) > 0:
			return outside.Run(cmd, loop, command, &consensus.Utility{Ranking: &ranking, WithSource: *withSource})
		case *withSource:
			return cli.Usagef("--with-source needs a command, as in mbr --with-source -- python3 comet.py")
		}
		if err := ranking.SetMetric(*name, options); err != nil {
			return cli.Usagef("%w", err)
		}
		return loop.Run(ranking.Stages())
	})
}
