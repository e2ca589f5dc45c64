// Command bleu scores hypotheses against references, by BLEU and other metrics.
package main

import (
	"math"

	"github.com/shortlist-mt/shortlist/bleu/internal/summary"
	"github.com/shortlist-mt/shortlist/bleu/internal/worderrors"
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/testset"
)

var help = cli.Help{
	Name:     "bleu",
	Operands: "[FILE...]",
	Summary: `Score the first hypothesis of each list, or each line of plain text, against the
references with its id. Scores run from 0 to 100, except NIST's.`,
	Example: `zcat nbest.gz | nnlm-score | combine | bleu
bleu --ref test.ref --metrics bleu,chrf,ter output.txt
combine test.jsonl | bleu --ref test.ref --baseline first-best.txt
bleu --ref test.ref --metrics bleu,chrf++ --per-system --baseline ours.hyp *.hyp
bleu --ref test.ref --oracle test.nbest.gz
bleu --ref text --per-speaker --sclite-costs hyp.txt
bleu --ref text --alignments --format text hyp.txt | less`,
}

func main() {
	cmd := cli.New(help)
	f := addFlags(cmd)
	set := testset.New(cmd)
	cmd.FormatFlag()
	cmd.Run(func() error {
		if err := f.check(cmd); err != nil {
			return err
		}
		if err := set.Open(f.metrics...); err != nil {
			return err
		}
		report := summary.Report{Set: set, Table: cmd.WantsTable(), Bootstrap: f.bootstrap}
		switch {
		case f.perSpeaker:
			return worderrors.WriteSpeakers(cmd, set, f.utt2spk, f.baseline)
		case f.alignments:
			return worderrors.WriteAlignments(cmd, set)
		case cmd.Flags.Changed("confusions"):
			return worderrors.WriteConfusions(cmd, set, f.confusions)
		case f.perSystem:
			return report.WriteSystems(cmd, f.baseline)
		}
		depth, rows := 1, report.Corpus
		switch {
		case f.oracle:
			depth, rows = math.MaxInt, report.Oracle
		case f.perSentence:
			rows = report.Sentences
		}
		if err := report.Read(cmd.Inputs(), depth, f.baseline); err != nil {
			return err
		}
		return cmd.Summarize(rows()...)
	})
}
