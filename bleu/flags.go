package main

import (
	"slices"

	"github.com/shortlist-mt/shortlist/bleu/internal/summary"
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

const maxResamples = 1_000_000

type flags struct {
	metrics           []string
	baseline, utt2spk string
	bootstrap         summary.Bootstrap
	seed              *uint64

	// The views, of which a run has one at most.
	perSentence, perSystem, perSpeaker, oracle, alignments bool
	confusions                                             int
}

func addFlags(cmd *cli.Command) *flags {
	f := new(flags)
	cmd.Flags.StringSliceVar(&f.metrics, "metrics", []string{"bleu"},
		"print these `METRICS`: bleu,nist,meteor,chrf,chrf++,ter,wer,cer, or sums such as bleu+4*nist")
	cmd.Flags.BoolVar(&f.perSentence, "per-sentence", false, "score each sentence instead of the corpus")
	cmd.Flags.BoolVar(&f.perSystem, "per-system", false, "score each [LABEL=]FILE as a system of its own, in one table")
	cmd.Flags.BoolVar(&f.oracle, "oracle", false, "score the best choice among the first 1, 2, 5, 10, ... of each list")
	cmd.Flags.BoolVar(&f.perSpeaker, "per-speaker", false, "break down the word errors of each speaker, and of all")
	cmd.Flags.StringVar(&f.utt2spk, "utt2spk", "",
		"read each utterance's speaker from `FILE` (default: its key up to the first -, or else _)")
	cmd.Flags.BoolVar(&f.alignments, "alignments", false, "show each hypothesis aligned with its reference")
	cmd.Flags.IntVar(&f.confusions, "confusions", 0, "list the `N` commonest substitutions, deletions and insertions")
	cmd.Flags.StringVar(&f.baseline, "baseline", "", "compare with the hypotheses in `FILE`, by the paired bootstrap")
	cmd.Flags.IntVar(&f.bootstrap.Resamples, "resamples", 1000, "draw `N` resamples for the bootstrap")
	cmd.Flags.BoolVar(&f.bootstrap.SacreBLEUP, "sacrebleu-p", false,
		"give the p of sacreBLEU's test, which can disagree with the interval")
	f.seed = cmd.Seed()
	return f
}

// check also fills in the defaults that depend on other flags.
func (f *flags) check(cmd *cli.Command) error {
	off := func(flag string) bool {
		return !cmd.Flags.Changed(flag) || cmd.Flags.Lookup(flag).Value.String() == "false"
	}
	views := slices.DeleteFunc(
		[]string{"oracle", "per-sentence", "per-system", "per-speaker", "alignments", "confusions"}, off)
	switch {
	case f.bootstrap.Resamples < metric.MinResamples || f.bootstrap.Resamples > maxResamples:
		return cli.Usagef("--resamples must be from %d to %d", metric.MinResamples, maxResamples)
	case len(views) > 1:
		return cli.Usagef("--%s does not go with --%s; run bleu once for each", views[0], views[1])
	case f.baseline != "" && (f.oracle || f.alignments || !off("confusions")):
		return cli.Usagef("--%s does not go with --baseline", views[0])
	case f.confusions < 1 && !off("confusions"):
		return cli.Usagef("--confusions must be 1 or more")
	case f.utt2spk != "" && !f.perSpeaker:
		return cli.Usagef("--utt2spk needs --per-speaker")
	}
	if off("metrics") && (f.perSpeaker || f.alignments || f.confusions > 0 || !off("sclite-costs")) {
		f.metrics = []string{"wer"}
	}
	f.bootstrap.Seed = *f.seed
	return nil
}
