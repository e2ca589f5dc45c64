// Command bleu scores hypotheses against references, by BLEU and other metrics.
package main

import (
	"math"

	"github.com/shortlist-mt/shortlist/bleu/internal/summary"
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

var help = cli.Help{
	Name:     "bleu",
	Operands: "[FILE...]",
	Summary: `Score the first hypothesis of each list, or each line of plain text, against the
references with its id. Scores run from 0 to 100, except NIST's.`,
	Example: `zcat nbest.gz | nnlm-score | combine | bleu
bleu --ref test.ref --metrics bleu,chrf,ter output.txt
combine test.jsonl | bleu --ref test.ref --baseline first-best.txt
bleu --ref test.ref --oracle test.nbest.gz`,
}

const maxResamples = 1_000_000

func main() {
	cmd := cli.New(help)
	var report summary.Report
	metrics := cmd.Flags.StringSlice("metrics", []string{"bleu"},
		"print these `METRICS`: bleu,nist,meteor,chrf,ter,wer,cer, or sums such as bleu+4*nist")
	perSentence := cmd.Flags.Bool("per-sentence", false, "score each sentence instead of the corpus")
	oracle := cmd.Flags.Bool("oracle", false, "score the best choice among the first 1, 2, 5, 10, ... of each list")
	baseline := cmd.Flags.String("baseline", "", "compare with the hypotheses in `FILE`, by the paired bootstrap")
	resamples := cmd.Flags.Int("resamples", 1000, "draw `N` resamples for the bootstrap")
	cmd.Flags.BoolVar(&report.SacreBLEUP, "sacrebleu-p", false,
		"give the p of sacreBLEU's test, which can disagree with the interval")
	seed := cmd.Seed()
	set := testset.New(cmd)
	cmd.FormatFlag()
	cmd.Run(func() error {
		depth := 1
		switch {
		case *resamples < metric.MinResamples || *resamples > maxResamples:
			return cli.Usagef("--resamples must be from %d to %d", metric.MinResamples, maxResamples)
		case *oracle && (*perSentence || *baseline != ""):
			return cli.Usagef("--oracle goes with neither --per-sentence nor --baseline")
		case *oracle:
			depth = math.MaxInt
		}
		if err := set.Open(*metrics...); err != nil {
			return err
		}
		report.Table = cmd.WantsTable()
		if err := report.Read(set, cmd.Inputs(), depth, *baseline); err != nil {
			return err
		}
		switch {
		case *oracle:
			return cmd.Summarize(report.Oracle()...)
		case *perSentence:
			return cmd.Summarize(report.Sentences()...)
		}
		return cmd.Summarize(report.Corpus(*resamples, *seed)...)
	})
}
