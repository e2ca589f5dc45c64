// Command lm-select keeps the lines of a general text that resemble a domain.
package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/lm-select/internal/selection"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
)

func main() {
	cmd := cli.New(cli.Help{
		Name:     "lm-select",
		Operands: "[FILE...]",
		Summary: `Keep the lines of a general text that resemble a domain: those whose cross-entropy under a model
of the domain, less that under a general model, is lowest (Moore and Lewis). They keep their order.`,
		Example: `
lm-select --in-domain talks.en --share 0.2 crawl.en.gz | ngram-train > selected.arpa
lm-select --in-model talks.arpa --general-model crawl.arpa --count 50000 \
  --parallel crawl.de --parallel-output selected.de -o selected.en crawl.en`,
	})
	var job selection.Job
	cmd.Flags.StringVar(&job.Judge.InDomain, "in-domain", "",
		"train the models on this `FILE` of the domain's text, and on samples of the input")
	cmd.Flags.IntVar(&job.Order, "order", 2, "with --in-domain, train models of order `N`")
	seed := cmd.Seed()
	cmd.Flags.StringVar(&job.Judge.InModel, "in-model", "",
		"instead, read the domain's model, n-gram or network, from `FILE`")
	cmd.Flags.StringVar(&job.Judge.GeneralModel, "general-model", "", "and the general model from `FILE`")
	cmd.Flags.IntVar(&job.Count, "count", 0, "keep the best `N` lines")
	cmd.Flags.Float64Var(&job.Share, "share", 0, "keep the best `FRACTION` of the lines, such as 0.2")
	cmd.Flags.Float64Var(&job.Threshold, "threshold", 0,
		"keep the lines whose difference is at most `NATS` a word (the default, with 0)")
	cmd.Flags.StringVar(&job.Parallel, "parallel", "", "keep the same lines of `FILE`, the corpus's other side")
	cmd.Flags.StringVar(&job.ParallelOutput, "parallel-output", "", "and write them to `FILE`")
	cmd.Flags.StringVar(&job.ParallelJudge.InDomain, "parallel-in-domain", "",
		"judge that side too, by this `FILE` of the domain's text in its language")
	cmd.Flags.StringVar(&job.ParallelJudge.InModel, "parallel-in-model", "", "or by the domain's model in `FILE`")
	cmd.Flags.StringVar(&job.ParallelJudge.GeneralModel, "parallel-general-model", "", "and the general one in `FILE`")
	to := cmd.Flags.String("to", "text", "write `text|scores`: the lines kept, or the difference of every line")
	cmd.Flags.BoolVar(&job.AsIs, "as-is", false, "judge text that is tokenised or cased unlike the domain's")
	cmd.Run(func() error {
		job.Seed = *seed
		job.Ranks = cmd.Flags.Changed("count") || cmd.Flags.Changed("share")
		job.Scores = *to == "scores"
		if *to != "text" && !job.Scores {
			return cli.Usagef("--to must be text or scores, not %q", *to)
		}
		if err := check(cmd, job); err != nil {
			return err
		}
		return job.Run(cmd)
	})
}

func check(cmd *cli.Command, job selection.Job) error {
	given := cmd.Flags.Changed
	switch {
	case !job.Judge.Complete():
		return cli.Usagef("give either the domain's text with --in-domain, or both --in-model and --general-model")
	case job.ParallelJudge != selection.Judge{} && (!job.ParallelJudge.Complete() || job.Parallel == ""):
		return cli.Usagef("to judge both sides, give --parallel and either --parallel-in-domain or both of its models")
	case job.Scores && (job.Ranks || given("threshold") || job.ParallelOutput != ""):
		return cli.Usagef("--to scores keeps no lines, so it takes no --count, --share, --threshold or --parallel-output")
	case job.Judge.InDomain+job.ParallelJudge.InDomain == "" && given("order"):
		return cli.Usagef("--order goes with --in-domain; a model has its own")
	case given("count") && given("share") || given("threshold") && job.Ranks:
		return cli.Usagef("give only one of --count, --share and --threshold")
	case job.Count < 0 || !(0 <= job.Share && job.Share <= 1) || math.IsNaN(job.Threshold):
		return cli.Usagef("--count must not be negative, --share must be from 0 to 1, and --threshold must be a number")
	case !job.Scores && (job.Parallel == "") != (job.ParallelOutput == ""):
		return cli.Usagef("--parallel and --parallel-output go together")
	}
	files := append([]string{job.Judge.InDomain, job.ParallelJudge.InDomain, job.Parallel}, cmd.Inputs()...)
	first := slices.Index(files, "-")
	if first >= 0 && slices.Contains(files[first+1:], "-") {
		return cli.Usagef("only one text can come from standard input")
	}
	if err := (ngram.Options{Order: job.Order}).Validate(); err != nil {
		return cli.Usagef("%w", err)
	}
	return cmp.Or(
		cli.Distinct(cmd.FlagPaths("output", "parallel-output")),
		cli.Distinct(cmd.FlagPaths("parallel-output"), cmd.InputPaths()...),
		cli.Distinct(cmd.FlagPaths("output"), cmd.FlagPaths("parallel")...),
	)
}
