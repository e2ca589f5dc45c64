// Command nbest-write turns records into a decoder's format or plain text.
package main

import (
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/nbest-write/internal/export"
)

func main() {
	cmd := cli.New(cli.Help{
		Name:     "nbest-write",
		Operands: "[FILE...]",
		Summary: `Write records as a list of Moses', Kaldi's or SRILM's; as text, which keeps a blank
line for each gap in the ids; as lines or scores, exactly one for each record; or
each list's first as transcripts, which is Kaldi's text, or as sclite's trn.`,
		Example: `combine --top 1 test.jsonl | nbest-write --to text > best.txt
combine test.jsonl | nbest-write --to trn > hyp.trn
zcat nbest.gz | nnlm-score | nbest-write --to moses > rescored.nbest
nbest-read --source dev.src dev.nbest.gz | nbest-write --to lines --with-source > pairs.tsv`,
	})
	cmd.Run(export.New(cmd).Run)
}
