// Command pos-train learns a part-of-speech tagger from a treebank, or word classes from plain text.
package main

import (
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/treebank"
	"github.com/shortlist-mt/shortlist/pkg/tagger"
	"github.com/shortlist-mt/shortlist/pos-train/internal/training"
)

var help = cli.Help{
	Name:     "pos-train",
	Operands: "[FILE...]",
	Summary: `Learn a part-of-speech tagger from CoNLL-U or from word_TAG text. With --classes, induce
word classes from text with one tokenised sentence a line. pos-tag applies either.`,
	Example: `pos-train -o pos.model train.conllu
tokenize --language de corpus.de | pos-train --classes 50 -o pos.model`,
}

func main() {
	cmd := cli.New(help)
	classes := cmd.Flags.Int("classes", 0, "sort the words of plain text into `N` classes, as mkcls does")
	reading := treebank.Flags(cmd, "upos")
	epochs := cmd.Flags.Int("epochs", 0, "pass over the treebank `N` times (default: 10, and more if it is tiny)")
	seed := cmd.Seed()
	cmd.KeysFlag()
	cmd.BinaryOutput = true
	cmd.Run(func() error {
		if err := reading.Validate(); err != nil {
			return err
		}
		given := cmd.Flags.Changed
		switch {
		case given("classes") && (*classes < 1 || *classes > tagger.MaxClasses):
			return cli.Usagef("--classes must be from 1 to %d", tagger.MaxClasses)
		case given("classes") && slices.ContainsFunc([]string{"column", "separator", "epochs"}, given):
			return cli.Usagef("--classes reads plain text, so it takes no --column, --separator or --epochs")
		case given("keys") && !given("classes"):
			return cli.Usagef("--keys needs --classes")
		case given("epochs") && *epochs < 1:
			return cli.Usagef("--epochs must be 1 or more")
		case cmd.OutIsTerminal():
			return cli.Usagef("a model is not for the terminal; name a file with -o")
		case given("classes"):
			return training.Classes(cmd, *classes)
		}
		return training.Tagger(cmd, *reading, tagger.Options{Epochs: *epochs, Seed: *seed})
	})
}
