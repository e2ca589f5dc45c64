// Command combine ranks each list by the weighted sum of its features.
package main

import (
	"github.com/shortlist-mt/shortlist/combine/internal/weighted"
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/app/rerank"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

var help = cli.Help{
	Name:     "combine",
	Operands: "[FILE...]",
	Summary: `Give each record a total, the weighted sum of its features, and sort each list by
it, best first. Ties keep their order. DecoderScore and WordCount can be weighted too.`,
	Example: `zcat nbest.gz | nnlm-score | combine | bleu
combine --weights moses.ini --top 1 test.jsonl | nbest-write --to text
combine --normalize DecoderScore=0.6 test.jsonl`,
}

func main() {
	cmd := cli.New(help)
	cmd.Flags.String("weights", "weights", "read the weights from `FILE`, written by tune or a moses.ini")
	top := cmd.Top()
	adjustments := rerank.NewWeightFlags(cmd)
	loop := filter.New(cmd)
	loop.WritesRecords = true
	cmd.Run(func() error {
		path, err := cmd.File("weights", "tune")
		if err != nil {
			return err
		}
		ws, err := weights.Load(path)
		if err != nil {
			return err
		}
		if err := adjustments.Apply(ws); err != nil {
			return err
		}
		return loop.Run(weighted.Stages(cmd, ws, *top))
	})
}
