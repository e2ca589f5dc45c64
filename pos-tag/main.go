// Command pos-tag gives each word a part of speech or a class, or measures a tagger's accuracy.
package main

import (
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/app/treebank"
	"github.com/shortlist-mt/shortlist/pkg/tagger"
	"github.com/shortlist-mt/shortlist/pos-tag/internal/tagging"
)

var help = cli.Help{
	Name:     "pos-tag",
	Operands: "[FILE...]",
	Summary: `Add a tag for each word of tokenised text or records, as the field tags or source_tags.
With --gold, print the accuracy on a treebank instead.`,
	Example: `tokenize corpus.en | pos-tag --to tagged
pos-tag --model es.pos test.jsonl | pos-tag --model en.pos --field source | qe-features --set all
pos-tag --gold test.conllu`,
}

func main() {
	cmd := cli.New(help)
	var options tagging.Options
	cmd.Flags.String("model", "pos.model", "read the model from `FILE`")
	cmd.Flags.StringVar(&options.Field, "field", "text", "tag the record's `text|source`")
	cmd.Flags.StringVar(&options.To, "to", "jsonl",
		"write `jsonl|tags|tagged`: records, or lines of tags or of word_TAG")
	cmd.Flags.BoolVar(&options.AsIs, "as-is", false, "tag text that is not tokenised like the model's")
	gold := cmd.Flags.String("gold", "", "print the accuracy on the CoNLL-U or word_TAG text in `FILE`")
	reading := treebank.Flags(cmd, "the one with the model's tags")
	cmd.FormatFlag()
	loop := filter.New(cmd)
	cmd.Run(func() error {
		if err := reading.Validate(); err != nil {
			return err
		}
		given := cmd.Flags.Changed
		switch {
		case options.Field != "text" && options.Field != "source":
			return cli.Usagef("--field must be text or source, not %q", options.Field)
		case !slices.Contains([]string{"jsonl", "tags", "tagged"}, options.To):
			return cli.Usagef("--to must be jsonl, tags or tagged, not %q", options.To)
		case given("gold") && (cmd.Flags.NArg() > 0 || given("to") || given("field")):
			return cli.Usagef("--gold tags the words of its own file, so it takes no other input, --to or --field")
		case given("column") && !given("gold"):
			return cli.Usagef("--column needs --gold; the kind of tags is chosen in pos-train")
		}
		model, err := openModel(cmd)
		if err != nil {
			return err
		}
		if given("gold") {
			return tagging.Evaluate(cmd, model, *gold, *reading)
		}
		options.Separator = reading.Separator
		return tagging.Run(cmd, loop, model, options)
	})
}

func openModel(cmd *cli.Command) (*tagger.Model, error) {
	path, err := cmd.File("model", "pos-train")
	if err != nil {
		return nil, err
	}
	return tagger.Open(path)
}
