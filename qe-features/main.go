// Command qe-features adds QuEst's black-box features to each record.
package main

import (
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/pkg/qe"
)

var help = cli.Help{
	Name:     "qe-features",
	Operands: "[FILE...]",
	Summary:  "Add QuEst's black-box features to records whose text and source are tokenised.",
	Example: `nbest-read --source test.en test.es | tokenize | qe-features | qe-score
qe-features --set all --source-tags test.en.pos --target-tags test.es.pos test.jsonl
qe-features --to table test.jsonl > features.tsv`,
}

func main() {
	cmd := cli.New(help)
	j := &job{cmd: cmd}
	cmd.Flags.String("resources", "qe.resources", "read the resources from `FILE`")
	set := cmd.Flags.String("set", "baseline",
		"add the `baseline|all|text` features: the 17, the 79, or the 30 that need no resources")
	sourceTags := cmd.Flags.String("source-tags", "",
		"read each record's part-of-speech tags for its source from a line of `FILE`")
	targetTags := cmd.Flags.String("target-tags", "", "read those for its text from a line of `FILE`")
	to := cmd.Flags.String("to", "jsonl",
		"write `jsonl|table`: records, or just these features between tabs, under a header")
	cmd.Flags.BoolVar(&j.unchecked, "allow-unlike", false, "take text that was not prepared like the resources' corpus")
	loop := filter.New(cmd)
	cmd.Run(func() (err error) {
		j.set, j.table = qe.FeatureSet(*set), *to == "table"
		switch tagged := *sourceTags != "" || *targetTags != ""; {
		case !slices.Contains([]qe.FeatureSet{qe.Baseline, qe.All, qe.TextOnly}, j.set):
			return cli.Usagef("--set must be baseline, all or text, not %q", *set)
		case *to != "jsonl" && !j.table:
			return cli.Usagef("--to must be jsonl or table, not %q", *to)
		case tagged && (j.set != qe.All || *sourceTags == "" || *targetTags == ""):
			return cli.Usagef("the part-of-speech features need all of --set all, --source-tags and --target-tags")
		case tagged:
			err = j.openTags(*sourceTags, *targetTags)
		case j.set == qe.All:
			j.set = qe.Untagged
			cmd.Notef("the 12 part-of-speech features are left out; they need --source-tags and --target-tags")
		}
		if err == nil && j.set != qe.TextOnly {
			err = j.openResources()
		}
		if err != nil {
			return err
		}
		return j.run(loop)
	})
}
