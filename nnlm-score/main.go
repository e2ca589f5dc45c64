// Command nnlm-score adds a neural language model's score to each record.
package main

import (
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/models"
	"github.com/shortlist-mt/shortlist/internal/app/scorer"
	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/pkg/nnlm"
)

func main() {
	cmd := cli.New(cli.Help{
		Name:     "nnlm-score",
		Operands: "[FILE...]",
		Summary:  "Add a neural language model's log probability to each record, or print a text's perplexity.",
		Example: `
zcat nbest.gz | nnlm-score | combine | bleu
nnlm-score --backoff lm.arpa --normalizer int8 dev.nbest.gz > dev.jsonl
nnlm-score --perplexity lm.valid`,
	})
	cmd.Flags.String("model", "nnlm.model", "read the model from `FILE`")
	normalizer := cmd.Flags.String("normalizer", "exact",
		"sum over the shortlist in float32, in 8 bits or not at all: `exact|int8|none`")
	backoff := cmd.Flags.String("backoff", "", "score the words outside the shortlist with the n-gram model in `FILE`")
	scoring := scorer.New(cmd, "NNLM")
	cmd.Run(func() error {
		path, err := cmd.File("model", "nnlm-train")
		if err != nil {
			return err
		}
		model, err := nnlm.Open(path)
		if err != nil {
			return err
		}
		options := nnlm.ScoreOptions{Normalizer: nnlm.Normalizer(*normalizer)}
		if *backoff != "" {
			options.Backoff, err = models.OpenListed(cmd, *backoff)
			if err != nil {
				return err
			}
		}
		prepared, err := model.Scorer(options)
		if err != nil {
			return cli.Usagef("%w", err)
		}
		if err := checkNormalizer(cmd, model.Members(), options.Normalizer); err != nil {
			return err
		}
		return scoring.Run(prepared)
	})
}

func checkNormalizer(cmd *cli.Command, members []nnlm.Member, normalizer nnlm.Normalizer) error {
	plain := slices.IndexFunc(members, func(m nnlm.Member) bool { return !m.SelfNormalized })
	if normalizer == nnlm.None && plain >= 0 {
		return cli.Usagef("the model is not self-normalised, so each word's score would be off by about %.2f; "+
			"use --normalizer int8, or train with --self-normalize", members[plain].LogZSpread)
	}
	if normalizer == nnlm.Int8 && !kernel.HasInt8() {
		cmd.Warnf("the %s path has no 8-bit kernel, so --normalizer exact would be faster", kernel.Name())
	}
	return nil
}
