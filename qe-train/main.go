// Command qe-train fits a quality estimation model to labelled records or tables.
package main

import (
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/dataset"
	"github.com/shortlist-mt/shortlist/pkg/qe"
	"github.com/shortlist-mt/shortlist/qe-train/internal/training"
)

var help = cli.Help{
	Name:     "qe-train",
	Operands: "[FILE...]",
	Summary: `Fit support vector regression from the features of records or tables to their labels.
Cost, gamma and epsilon are chosen by cross-validation, unless one value of each is given.
Given labels of words, fit logistic regression that tells which are wrong.`,
	Example: `qe-train --table train.bl17.tsv --labels train.effort -o qe.model
nbest-read --source train.en train.es | tokenize | qe-features | qe-train --labels train.effort -o qe.model
qe-train --post-edits train.pe.tok --select -o qe.model train.jsonl
qe-train --word-labels train.tags -o words.model train.jsonl`,
}

var regressionFlags = []string{"kernel", "cost", "gamma", "epsilon", "select", "keep", "ranking"}

func main() {
	cmd := cli.New(help)
	var options qe.Options
	var choice training.Choice
	flags := cmd.Flags
	flags.StringSliceVar(&choice.Use, "features", nil, "use only the features that match these `PATTERNS`; "+
		"a table's columns also go by number")
	flags.StringSliceVar(&choice.Drop, "drop", nil, "leave out the features that match these `PATTERNS`")
	flags.StringSliceVar(&choice.PerWord, "per-word", training.LanguageModels,
		"also use per word the records' features that match these `PATTERNS`")
	flags.BoolVar(&choice.AllowOverlap, "allow-overlap", false, "train on sentences that are in the resources' corpus")
	flags.BoolVar(&choice.AllowUnlike, "allow-unlike", false,
		"train on features that were made with different resources")
	kernel := flags.String("kernel", "rbf", "use the `rbf|linear` kernel")
	flags.Float64SliceVarP(&options.Costs, "cost", "C", nil,
		"try these `VALUES` of C (default: scaled to the labels' spread)")
	flags.Float64SliceVar(&options.Gammas, "gamma", nil,
		"try these `VALUES` of gamma (default: scaled to the number of columns)")
	flags.Float64SliceVar(&options.Epsilons, "epsilon", nil,
		"try these `VALUES` of epsilon (default: scaled to the labels' spread)")
	flags.IntVar(&options.Folds, "folds", 5, "cross-validate in `N` folds")
	flags.BoolVar(&options.Select, "select", false, "rank the columns, and keep as many as cross-validation favours")
	flags.IntVar(&options.Keep, "keep", 0, "rank the columns, and keep the best `N`")
	ranker := flags.String("ranking", "", "rank them by `forward|gp`: selection, or a Gaussian process (default: forward)")
	words := flags.Bool("words", false, "with --post-edits, learn which words are wrong")
	cache := flags.Uint32("cache", 512, "keep up to `N` MiB of kernel matrices")
	in := dataset.New(cmd)
	cmd.BinaryOutput = true
	cmd.Run(func() error {
		options.Linear = *kernel == "linear"
		options.CacheBytes = max(int(*cache)<<20, 1)
		options.Ranker = qe.Ranker(*ranker)
		options.Select = options.Select || *ranker != ""
		in.Words = *words || flags.Changed("word-labels")
		if err := options.Validate(); err != nil {
			return cli.Usagef("%w", err)
		}
		switch {
		case *kernel != "rbf" && !options.Linear:
			return cli.Usagef("--kernel must be rbf or linear, not %q", *kernel)
		case !in.Labelled():
			return cli.Usagef("there is nothing to learn without labels; give %s", dataset.LabelFlags)
		case in.Words && slices.ContainsFunc(regressionFlags, flags.Changed):
			return cli.Usagef("a model of words takes none of --%s", strings.Join(regressionFlags, ", --"))
		case cmd.OutIsTerminal():
			return cli.Usagef("a model is not for the terminal; name a file with -o")
		}
		return training.Run(cmd, in, choice, options)
	})
}
