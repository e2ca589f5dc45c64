// Command qe-score predicts the quality of each record or row, or measures the predictions.
package main

import (
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/dataset"
	"github.com/shortlist-mt/shortlist/pkg/qe"
	"github.com/shortlist-mt/shortlist/qe-score/internal/scoring"
)

var help = cli.Help{
	Name:     "qe-score",
	Operands: "[FILE...]",
	Summary: `Add a model's prediction to each record, or to an empty record for each row of a table.
Given labels, print the predictions' errors and correlations instead.`,
	Example: `nbest-read --source test.en test.es | tokenize | qe-features | qe-score
qe-score --table test.bl17.tsv --labels test.effort
qe-score --labels test.effort --baseline other-predictions.txt test.jsonl`,
}

func main() {
	cmd := cli.New(help)
	cmd.Flags.String("model", "qe.model", "read the model from `FILE`")
	name := cmd.Flags.String("name", "QE", "call the new feature `NAME`")
	to := cmd.Flags.String("to", "jsonl", "write `jsonl|text`: records, or one prediction a line")
	perSentence := cmd.Flags.Bool("per-sentence", false,
		`given labels, write the records all the same, each with its "label"`)
	baseline := cmd.Flags.String("baseline", "",
		"compare with the predictions in `FILE`, numbers or records, by a paired t-test")
	describe := cmd.Flags.Bool("describe", false, "print the model's settings and columns instead")
	confidence := cmd.Flags.Float64("confidence", 0.9, "give intervals that hold the label with the probability `P`; 0 for none")
	var allow scoring.Allowances
	cmd.Flags.BoolVar(&allow.Unlike, "allow-unlike", false,
		"score records whose resources or tokenisation differ from training")
	cmd.Flags.BoolVar(&allow.Missing, "allow-missing", false, "give a table's empty column its training mean")
	cmd.Flags.BoolVar(&allow.Outlying, "allow-outlying", false,
		"score a table with a column far outside the training values")
	cmd.FormatFlag()
	in := dataset.New(cmd)
	cmd.Run(func() error {
		summarize := in.Labelled() && !*perSentence
		switch {
		case *name == "":
			return cli.Usagef("--name must not be empty")
		case *to != "jsonl" && *to != "text":
			return cli.Usagef("--to must be jsonl or text, not %q", *to)
		case *baseline != "" && !summarize:
			return cli.Usagef("--baseline needs labels, and does not go with --per-sentence")
		case !(*confidence >= 0 && *confidence < 1):
			return cli.Usagef("--confidence must be from 0 to under 1, such as 0.9")
		}
		model, err := openModel(cmd)
		if err != nil {
			return err
		}
		if *describe {
			return scoring.Describe(cmd, model)
		}
		in.Words = model.Training().Words != nil
		switch {
		case in.Words && *baseline != "":
			return cli.Usagef("--baseline is for models of sentences")
		case !model.HasIntervals() && *confidence > 0 && cmd.Flags.Changed("confidence"):
			return cli.Usagef("the model has no intervals; they need one of sentences, cross-validated on 20 rows or more")
		case !model.HasIntervals():
			*confidence = 0
		}
		if err := in.Open(); err != nil {
			return err
		}
		predictor, err := scoring.NewPredictor(in, model, allow, *confidence)
		other := &scoring.Baseline{}
		if err == nil && *baseline != "" {
			other, err = scoring.ReadBaseline(*baseline, *name, in.Options)
		}
		switch {
		case err != nil:
			return err
		case summarize:
			return predictor.Evaluate(cmd, other)
		case *to == "text":
			return predictor.WriteNumbers(cmd.Out)
		}
		return predictor.WriteRecords(cmd.Out, *name)
	})
}

func openModel(cmd *cli.Command) (*qe.Model, error) {
	path, err := cmd.File("model", "qe-train")
	if err != nil {
		return nil, err
	}
	return qe.OpenModel(path)
}
