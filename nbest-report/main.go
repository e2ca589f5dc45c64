// Command nbest-report turns an experiment's results into one HTML page.
package main

import (
	"cmp"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/nbest-report/internal/report"
)

var help = cli.Help{
	Name:     "nbest-report",
	Operands: "[[LABEL=]FILE...]",
	Summary: `Make one self-contained HTML page of an experiment's results. Each file holds the JSON
of bleu, tune, nnlm-train --log, a scorer's --perplexity, lm-mix --compare, or qe-score
--labels. Its label is its name without the folder and extension, unless one is given.`,
	Example: `nbest-report -o report.html first-best.json rescored.json oracle.json weights nnlm.log
nbest-report --ref test.ref --baseline test.nbest.gz --system best.txt > report.html
qe-score --labels test.effort --per-sentence test.jsonl | nbest-report > qe.html`,
}

func main() {
	cmd := cli.New(help)
	var page report.Report
	var pair report.Pair
	cmd.Flags.StringVar(&page.Title, "title", "Shortlist report", "head the page with `TEXT`")
	cmd.Flags.StringVar(&pair.System, "system", "",
		"say whether the hypotheses of `[LABEL=]FILE` helped, and where they changed most")
	cmd.Flags.StringVar(&pair.Baseline, "baseline", "",
		"compare --system with `[LABEL=]FILE`; the decoder's lists give the first-best and the oracle")
	cmd.Flags.StringVar(&pair.Source, "source", "",
		"show the source sentences in `FILE` (default: those of the records)")
	metric := cmd.Flags.String("metric", "",
		"compare the two by `METRIC` (default: the results' first; else wer if the ids are keys, or bleu)")
	cmd.Flags.IntVar(&pair.Sentences, "sentences", 10,
		"show `N` of the sentences that gained, of those that lost, and of the shaded")
	cmd.Flags.StringVar(&page.Prediction, "name", "QE", "take qe-score's prediction from the feature `NAME`")
	set := testset.New(cmd)
	cmd.Run(func() error {
		files := cmd.Inputs()
		switch {
		case (pair.System == "") != (pair.Baseline == ""):
			return cli.Usagef("--system and --baseline go together")
		case pair.Sentences < 1:
			return cli.Usagef("--sentences must be 1 or more")
		case pair.System != "":
			files = cmd.Flags.Args()
		case pair.Source != "" || cmd.Flags.Changed("ref"):
			return cli.Usagef("--ref and --source need --system and --baseline")
		}
		page.Sentences = pair.Sentences
		for _, file := range files {
			if err := page.Read(file); err != nil {
				return err
			}
		}
		if pair.System != "" {
			if err := compare(&page, set, pair, cmp.Or(*metric, page.FirstMetric())); err != nil {
				return err
			}
		}
		return page.Write(cmd.Out, cli.Version())
	})
}

// compare leaves the metric to the test set if none is named: utterances have keys, and go by WER.
func compare(page *report.Report, set *testset.Set, pair report.Pair, metric string) error {
	if metric == "" {
		metric, set.MetricForKeys = "bleu", "wer"
	}
	if err := set.Open(metric); err != nil {
		return err
	}
	return page.Compare(set, pair)
}
