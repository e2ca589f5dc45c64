// Command ngram-score adds an n-gram model's score to each record.
package main

import (
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/models"
	"github.com/shortlist-mt/shortlist/internal/app/scorer"
)

func main() {
	cmd := cli.New(cli.Help{
		Name:     "ngram-score",
		Operands: "[FILE...]",
		Summary:  "Add an n-gram model's log probability to each record, or print a text's perplexity.",
		Example: `
nbest-read dev.nbest.gz | ngram-score --model lm.arpa.gz > dev.jsonl
ngram-score --perplexity lm.valid`,
	})
	cmd.Flags.String("model", "ngram.model", "read the model from `FILE`: ARPA, plain or compressed, or binary")
	scoring := scorer.New(cmd, "NGRAM")
	cmd.Run(func() error {
		path, err := cmd.File("model", "ngram-train")
		if err != nil {
			return err
		}
		model, err := models.OpenNGram(cmd, path)
		if err != nil {
			return err
		}
		return scoring.Run(model)
	})
}
