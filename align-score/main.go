// Command align-score aligns the words of each record's source and text.
package main

import (
	"slices"

	"github.com/shortlist-mt/shortlist/align-score/internal/scoring"
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/pkg/align"
)

var help = cli.Help{
	Name:     "align-score",
	Operands: "[FILE...]",
	Summary: `Align the words of each record's source and text. Add the field links, and the features Lex and
LexInverse: the log probability of the text's words given the source's, and the reverse.`,
	Example: `
nbest-read --source dev.de dev.nbest.gz | align-score > dev.jsonl
nbest-read --source train.de train.en | align-score --to links > train.links
align-score --from text --to links --method grow-diag-final-and train.de-en > train.links
nbest-read --source test.fr test.en | align-score --gold test.gold
align-score --lexicon e2f > lex.e2f`,
}

var lexicons = map[string]align.Direction{"f2e": align.Forward, "e2f": align.Inverse}

func main() {
	cmd := cli.New(help)
	flags := cmd.Flags
	job := scoring.Job{Command: cmd, Loop: filter.New(cmd)}
	job.Loop.Slow = true
	flags.String("model", "align.model", "read the model from `FILE`")
	to := flags.String("to", "jsonl", "write `jsonl|links`: records, or a line such as 0-0 1-2 for each")
	gold := flags.String("gold", "", "print the precision, recall and error rate against the links in `FILE`")
	lexicon := flags.String("lexicon", "", "read no input, and write Moses' lexical table `f2e|e2f`")
	method := flags.String("method", "posterior",
		"choose links by `METHOD`: posterior, forward, inverse, intersection, union or grow-diag-final-and")
	flags.Float64Var(&job.Threshold, "threshold", align.DefaultThreshold, "keep links whose posterior is above `P`")
	flags.StringVar(&job.Name, "name", "Lex", "call the features `NAME` and NAMEInverse")
	flags.BoolVar(&job.ReplaceLinks, "replace-links", false, "replace the links that a record has already")
	flags.BoolVar(&job.AsIs, "as-is", false, "align text that is tokenised or cased unlike the model's")
	cmd.FormatFlag()
	isAbsent := func(flag string) bool { return !flags.Changed(flag) }
	cmd.Run(func() (err error) {
		job.Method, err = align.ParseMethod(*method)
		direction, isLexicon := lexicons[*lexicon]
		switch {
		case err != nil:
			return cli.Usagef("%w", err)
		case *to != "jsonl" && *to != "links":
			return cli.Usagef("--to must be jsonl or links, not %q", *to)
		case !(0 < job.Threshold && job.Threshold < 1):
			return cli.Usagef("--threshold must be between 0 and 1")
		case job.Name == "":
			return cli.Usagef("--name must not be empty")
		case flags.Changed("lexicon") && (!isLexicon || flags.NArg() > 0):
			return cli.Usagef("--lexicon must be f2e or e2f, and takes no input")
		case len(slices.DeleteFunc([]string{"to", "gold", "lexicon"}, isAbsent)) > 1:
			return cli.Usagef("give only one of --to, --gold and --lexicon")
		}
		if err := cmd.OnlyWith("method", []string{"posterior"}, "threshold"); err != nil {
			return err
		}
		path, err := cmd.File("model", "align-train")
		if err != nil {
			return err
		}
		job.Model, err = align.Open(path)
		switch {
		case err != nil:
			return err
		case isLexicon:
			return job.Model.WriteLexicon(cmd.Out, direction)
		case flags.Changed("gold"):
			return job.Evaluate(*gold)
		case *to == "links":
			return job.WriteLinks()
		}
		return job.Annotate()
	})
}
