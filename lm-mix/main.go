// Command lm-mix interpolates language models word by word.
package main

import (
	"os"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/app/scorer"
	"github.com/shortlist-mt/shortlist/lm-mix/internal/mixture"
)

func main() {
	cmd := cli.New(cli.Help{
		Name:     "lm-mix",
		Operands: "[FILE...]",
		Summary: `Interpolate, word by word, the scores that language models made with --words, and add the result
as a feature. Or fit the weights of that mixture on held-out text, print its perplexity, or compare
the models on the words that they all know.`,
		Example: `
nnlm-score --words lm.valid | ngram-score --words | lm-mix --fit -o mix.weights
nnlm-score --words test.jsonl | ngram-score --words | lm-mix > mixed.jsonl
lm-mix --weights NNLM=0.6,NGRAM=0.4 --perplexity scored.jsonl
lm-mix --compare scored.jsonl`,
	})
	cmd.Flags.String("weights", "mix.weights", "take the weights from a `FILE|LIST`; a list reads NNLM=0.6,NGRAM=0.4")
	fitting := cmd.Flags.Bool("fit", false,
		"write the weights under which the input is most likely, instead of records")
	comparing := cmd.Flags.Bool("compare", false, "print each model's perplexity on the words that all know, instead")
	models := cmd.Flags.StringSlice("models", nil, "fit or compare these `NAMES` (default: all that have word scores)")
	name := cmd.Flags.String("name", "MIX", "call the new feature `NAME`")
	words := cmd.Flags.Bool("words", false, "also record each word's score")
	perplexity := cmd.Flags.Bool("perplexity", false, "print the perplexity of the input instead of records")
	cmd.FormatFlag()
	loop := filter.New(cmd)
	cmd.Run(func() error {
		switch {
		case *fitting && *comparing:
			return cli.Usagef("give only one of --fit and --compare")
		case *fitting:
			return fit(cmd, loop, *models)
		case *comparing:
			return compare(cmd, loop, *models)
		case *models != nil:
			return cli.Usagef("--models goes with --fit or --compare; otherwise the weights name the models")
		case *name == "":
			return cli.Usagef("--name must not be empty")
		}
		weights, err := readWeights(cmd)
		if err != nil {
			return err
		}
		if !*perplexity {
			return mixture.AddFeature(loop, weights, *name, *words)
		}
		tally, err := mixture.Tally(loop, weights)
		if err != nil {
			return err
		}
		return scorer.PrintPerplexity(cmd, tally)
	})
}

func readWeights(cmd *cli.Command) (mixture.Weights, error) {
	value, err := cmd.File("weights", "lm-mix --fit")
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(value); err == nil || !strings.ContainsAny(value, "=,") {
		return mixture.ReadWeights(value)
	}
	weights, err := mixture.ParseWeights(value)
	if err != nil {
		return nil, cli.Usagef("--weights: %w", err)
	}
	return weights, nil
}

func fit(cmd *cli.Command, loop *filter.Loop, models []string) error {
	if cmd.Flags.Changed("weights") {
		return cli.Usagef("--fit finds the weights, so it takes no --weights; save them with -o")
	}
	if slices.ContainsFunc([]string{"name", "words", "perplexity"}, cmd.Flags.Changed) {
		return cli.Usagef("--fit writes weights, so it takes no --name, --words or --perplexity; " +
			"use those with the saved weights")
	}
	if len(models) == 1 || repeats(models) {
		return cli.Usagef("--models needs two or more different names, such as NNLM,NGRAM")
	}
	fitted, err := mixture.Fit(loop, models)
	if err != nil {
		return err
	}
	return fitted.Report(cmd)
}

func compare(cmd *cli.Command, loop *filter.Loop, models []string) error {
	if slices.ContainsFunc([]string{"weights", "name", "words", "perplexity"}, cmd.Flags.Changed) {
		return cli.Usagef("--compare mixes nothing, so it takes no --weights, --name, --words or --perplexity; " +
			"to compare a mixture too, pass the records through lm-mix --words first")
	}
	if repeats(models) {
		return cli.Usagef("--models needs different names, such as NNLM,NGRAM")
	}
	results, err := mixture.Compare(loop, models)
	if err != nil {
		return err
	}
	return mixture.ReportComparison(cmd, results)
}

func repeats(names []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names)
}
