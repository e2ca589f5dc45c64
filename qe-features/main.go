// Command qe-features adds QuEst's black-box features to each record.
package main

import (
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/pkg/qe"
	"github.com/shortlist-mt/shortlist/qe-features/internal/extraction"
)

var help = cli.Help{
	Name:     "qe-features",
	Operands: "[FILE...]",
	Summary:  "Add QuEst's black-box features, and glass-box ones, to records that have sources.",
	Example: `nbest-read --source test.en test.es | tokenize | qe-features | qe-score
pos-tag --model es.pos test.jsonl | pos-tag --model en.pos --field source | qe-features --set all
nbest-read --from mlqe --word-scores test.logprobs --subwords test.subwords test.tsv | qe-features | qe-score
qe-features --to table test.jsonl > features.tsv`,
}

func main() {
	cmd := cli.New(help)
	var options extraction.Options
	cmd.Flags.String("resources", "qe.resources", "read the resources from `FILE`")
	set := cmd.Flags.String("set", "baseline", "add the `baseline|all|untagged|text` features: "+
		"the 17, the 79, the 67 that need no tags, or the 30 that need no resources")
	glassBox := cmd.Flags.Bool("glass-box", false, "add the features of the decoder's scores, and those that compare "+
		"a text with its source and its list (default: if the records have such scores)")
	cmd.Flags.StringVar(&options.SourceTags, "source-tags", "", "take each record's source_tags from a line of `FILE`")
	cmd.Flags.StringVar(&options.TargetTags, "target-tags", "", "take each record's tags from a line of `FILE`")
	to := cmd.Flags.String("to", "jsonl",
		"write `jsonl|table`: records, or just these features between tabs, under a header")
	cmd.Flags.BoolVar(&options.AllowUnlike, "allow-unlike", false,
		"take text that was not prepared like the resources' corpus")
	loop := filter.New(cmd)
	cmd.Run(func() error {
		options.Set = qe.FeatureSet(*set)
		options.Table = *to == "table"
		if cmd.Flags.Changed("glass-box") {
			options.GlassBox = glassBox
		}
		switch {
		case !slices.Contains([]qe.FeatureSet{qe.Baseline, qe.All, qe.Untagged, qe.TextOnly}, options.Set):
			return cli.Usagef("--set must be baseline, all, untagged or text, not %q", *set)
		case *to != "jsonl" && !options.Table:
			return cli.Usagef("--to must be jsonl or table, not %q", *to)
		case options.SourceTags+options.TargetTags != "" && options.Set != qe.All:
			return cli.Usagef("the part-of-speech features need --set all")
		}
		return extraction.Run(cmd, loop, options)
	})
}
