// Command nbest-read turns a decoder's N-best lists into records.
package main

import (
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/nbest-read/internal/prepare"
)

func main() {
	cmd := cli.New(cli.Help{
		Name:     "nbest-read",
		Operands: "[FILE...]",
		Summary: `Turn a decoder's N-best lists, or plain text, into records. On the way it can add
sources and outside scores, clean the text, and merge and shorten lists.`,
		Example: `nbest-read --decoder-weights moses.ini dev.nbest.gz | nnlm-score > dev.jsonl
nbest-read --from fairseq --join-subwords bpe --unique generate.log | mbr
nbest-read --from espnet logdir | ngram-score | tune --objective wer --ref text > weights
nbest-read --from json --hypotheses-key input --references-key output test.json | bleu --metrics wer
nbest-read --from systems *.hyp | mbr --top 1 | nbest-write --to text
nbest-read --from kaldi --lm-cost lmwt --acoustic-cost acwt words_text | ngram-score
nbest-read --scores comet.txt --name COMET dev.jsonl | tune --ref dev.ref > weights`,
	})
	cmd.Run(prepare.New(cmd).Run)
}
