// Command align-train learns to align the words of sentences and their translations.
package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/bitext"
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/align"
)

var help = cli.Help{
	Name:     "align-train",
	Operands: "[FILE...]",
	Summary: `Learn word alignment in both directions, for align-score. The text is tokenised: two files with a
sentence a line, named by --source and --target, which can be repeated; or else lines of: source ||| target.`,
	Example: `
align-train --source train.de --target train.en -o align.model
align-train -o align.model train.de-en.gz`,
}

func main() {
	cmd := cli.New(help)
	flags := cmd.Flags
	var o align.Options
	sources := flags.StringArray("source", nil, "read the source sentences from `FILE`")
	targets := flags.StringArray("target", nil, "read their translations from `FILE`")
	flags.IntVar(&o.Model1Iterations, "model1-iterations", align.DefaultModel1Iterations,
		"start with `N` iterations of IBM Model 1")
	flags.IntVar(&o.HMMIterations, "hmm-iterations", align.DefaultHMMIterations, "then run `N` of the HMMs")
	flags.IntVar(&o.MaxLength, "max-length", align.DefaultMaxLength, "skip pairs with over `N` words on a side")
	cmd.KeysFlag()
	cmd.BinaryOutput = true
	cmd.Run(func() error {
		o.Model1Only = o.HMMIterations == 0
		if err := o.Validate(); err != nil {
			return cli.Usagef("%w", err)
		}
		switch {
		case o.Model1Iterations == 0 || o.MaxLength == 0:
			return cli.Usagef("--model1-iterations and --max-length must be 1 or more")
		case len(*sources) != len(*targets) || len(*sources) > 0 && flags.NArg() > 0:
			return cli.Usagef("give either pairs of --source and --target, or files of source ||| target")
		case len(*sources) == 0 && flags.Changed("keys"):
			return cli.Usagef("--keys is for the files of --source and --target")
		case cmd.OutIsTerminal():
			return cli.Usagef("the model is not for the terminal; name a file with -o")
		}
		return train(cmd, *sources, *targets, o)
	})
}

func train(cmd *cli.Command, sourcePaths, targetPaths []string, o align.Options) error {
	var source, target []string
	var err error
	paths := slices.Concat(sourcePaths, targetPaths)
	if len(paths) > 0 {
		source, target, err = bitext.Read(cmd, sourcePaths, targetPaths)
	} else {
		paths = cmd.Inputs()
		source, target, err = bitext.ReadJoined(paths)
	}
	if err != nil {
		return err
	}
	if signs.Of(source).Raw() || signs.Of(target).Raw() {
		cmd.Warnf("the text looks untokenised; words align better after tokenize")
	}
	pairs := len(source)
	cmd.IfOutOfMemory("the tables of %d sentence pairs take the memory; use fewer, or a lower --max-length", pairs)
	bar := cmd.Progress("training", 100)
	o.Progress = func(done, total int) { bar.Set(int64(100 * done / total)) }
	model, skipped, err := align.Train(source, target, o)
	bar.Close()
	if err != nil {
		return fmt.Errorf("%s: %w", names(paths), err)
	}
	if skipped.Empty > 0 {
		cmd.Warnf("skipped %d of %d pairs for an empty side", skipped.Empty, pairs)
	}
	if skipped.Long > 0 {
		cmd.Warnf("skipped %d of %d pairs for over %d words on a side; see --max-length",
			skipped.Long, pairs, o.MaxLength)
	}
	return model.Write(cmd.Out)
}

func names(paths []string) string {
	var names []string
	for _, path := range paths {
		names = append(names, textio.Name(path))
	}
	return strings.Join(names, ", ")
}
