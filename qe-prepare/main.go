// Command qe-prepare makes the resources that qe-features needs from a parallel corpus.
package main

import (
	"cmp"

	"github.com/shortlist-mt/shortlist/internal/app/bitext"
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/models"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
	"github.com/shortlist-mt/shortlist/pkg/qe"
)

var help = cli.Help{
	Name: "qe-prepare",
	Summary: `Make the file that qe-features reads: an n-gram model of each language, the source's n-gram
frequencies, a lexical table by IBM Model 1, and an aligner. Text has one sentence a line.
The flags that name text can be repeated.`,
	Example: `qe-prepare --source corpus.en --target corpus.es --more-target news.es.gz -o qe.resources
qe-prepare --more-source corpus.en --lexicon lex.e2f --source-model en.arpa --target-model es.arpa -o qe.resources`,
}

func main() {
	cmd := cli.New(help)
	var c qe.Corpus
	flags := cmd.Flags
	sources := flags.StringArray("source", nil, "read the source side of the parallel corpus from `FILE`")
	targets := flags.StringArray("target", nil, "read its target side from `FILE`")
	moreSource := flags.StringArray("more-source", nil, "read more source-language text from `FILE`")
	moreTarget := flags.StringArray("more-target", nil, "read more target-language text from `FILE`")
	tags := flags.StringArray("target-tags", nil,
		"model the part-of-speech tags of target-language sentences in `FILE`")
	sourceModel := flags.String("source-model", "", "take the source's n-gram model from `FILE`, ARPA or binary")
	targetModel := flags.String("target-model", "", "take the target's n-gram model from `FILE`")
	flags.StringVar(&c.LexiconPath, "lexicon", "",
		"take the lexical table from `FILE`, with lines of: source word, target word, probability")
	flags.IntVar(&c.Order, "order", 3, "model n-grams of up to `N` words")
	flags.IntVar(&c.Iterations, "iterations", 5, "run `N` iterations of Model 1")
	cmd.KeysFlag()
	cmd.BinaryOutput = true
	cmd.Run(func() error {
		switch err := (ngram.Options{Order: c.Order}).Validate(); {
		case err != nil:
			return cli.Usagef("%w", err)
		case flags.NArg() > 0 || len(*sources) != len(*targets) || len(*sources) == 0 && c.LexiconPath == "":
			return cli.Usagef("name the parallel corpus with a --source and a --target for each of its parts")
		case c.Iterations < 1:
			return cli.Usagef("--iterations must be 1 or more")
		case cmd.OutIsTerminal():
			return cli.Usagef("the resources are not for the terminal; name a file with -o")
		}
		var err error
		c.Source, c.Target, err = bitext.Read(cmd, *sources, *targets)
		if err != nil {
			return err
		}
		err = cmp.Or(
			readLines(cmd, &c.MoreSource, *moreSource...), readLines(cmd, &c.MoreTarget,
				*moreTarget...), readLines(cmd, &c.TargetTags, *tags...),
			openModel(cmd, &c.SourceModel, *sourceModel), openModel(cmd, &c.TargetModel, *targetModel))
		if err != nil {
			return err
		}
		resources, err := qe.Prepare(c)
		if err != nil {
			return err
		}
		cmd.WarnAll(resources.Warnings())
		return resources.Write(cmd.Out)
	})
}

func readLines(cmd *cli.Command, lines *[]string, paths ...string) error {
	for line, err := range cmd.Lines(paths...) {
		if err != nil {
			return err
		}
		*lines = append(*lines, line)
	}
	return nil
}

func openModel(cmd *cli.Command, model **ngram.Model, path string) (err error) {
	if path == "" {
		return nil
	}
	*model, err = models.OpenNGram(cmd, path)
	return err
}
