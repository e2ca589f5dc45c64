// Command tuple-train makes a translation model from aligned parallel text.
package main

import (
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/pkg/tuple"
	"github.com/shortlist-mt/shortlist/tuple-train/internal/training"
)

var help = cli.Help{
	Name:    "tuple-train",
	Summary: "Make a translation model for tuple-decode from tokenised parallel text and its word links.",
	Example: `nbest-read --source train.de train.en | align-score --to links > train.links
tuple-train --source train.de --target train.en --links train.links -o tuple.model`,
}

func main() {
	cmd := cli.New(help)
	cmd.BinaryOutput = true
	options := tuple.DefaultTrainOptions()
	job := training.New(cmd)
	cmd.Flags.IntVar(&options.Order, "order", options.Order, "count n-grams of up to `N` tuples")
	cmd.Flags.IntVar(&options.Translations, "translations", options.Translations,
		"keep the `N` most frequent translations of each source side")
	cmd.Flags.IntVar(&options.Classes, "classes", options.Classes, "without --tagger, induce `N` word classes")
	cmd.Flags.Float64Var(&options.LeastPattern, "least-pattern", options.LeastPattern,
		"keep the reordering patterns of probability `P` or more")
	cmd.Run(func() error { return job.Run(options) })
}
