// Command tune finds the weights that rank a development set best.
package main

import (
	"runtime/debug"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/rerank"
	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/tune/internal/job"
)

var help = cli.Help{
	Name:     "tune",
	Operands: "[FILE...]",
	Summary: `Find the weights under which the best hypothesis of each list scores highest against
the references, and write them for combine. It reports the gain on these lists and
a cross-validated gain, which is the one to expect on other text.`,
	Example: `nnlm-score dev.nbest.gz | tune --ref dev.ref > weights
tune --ref dev.ref --init moses.ini --drop LM0 --objective 'bleu+4*nist' dev.jsonl > weights
tune --ref dev.text --objective wer --method mert dev.jsonl > weights`,
}

const maxStarts = 10_000

func main() {
	cmd := cli.New(help)
	var settings job.Settings
	options := &settings.Options
	flags := cmd.Flags
	flags.StringVar(&settings.Objective, "objective", "bleu",
		"tune for `METRIC`: bleu, nist, meteor, chrf, chrf++, ter, wer, cer, a score from pipe-score, "+
			"or a sum such as bleu+4*nist")
	flags.StringVar(&settings.Init, "init", "",
		"start from the weights in `FILE`, tune's own or a moses.ini (default: DecoderScore = 1)")
	flags.StringSliceVar(&options.Fix, "fix", nil, "keep the starting weights of the features `NAMES`")
	flags.StringSliceVar(&options.Drop, "drop", nil, "give the features `NAMES` the weight 0")
	settings.Adjustments = rerank.NewWeightFlags(cmd)
	flags.StringVar(&options.Method, "method", "smooth",
		"climb a smoothed score, or seek the peak as the paper or Moses does: `smooth|simplex|mert`")
	flags.BoolVar(&options.AnyGain, "any-gain", false,
		"leave the starting weights for any cross-validated gain, as when they are only a guess")
	flags.IntVar(&options.Starts, "starts", 20, "run `N` searches")
	to := flags.String("to", "json", "write the weights as `json|moses`")
	seed := cmd.Seed()
	set := testset.New(cmd)
	cmd.Run(func() error {
		switch {
		case !slices.Contains([]string{"smooth", "simplex", "mert"}, options.Method):
			return cli.Usagef("--method must be smooth, simplex or mert, not %q", options.Method)
		case options.Starts < 1 || options.Starts > maxStarts:
			return cli.Usagef("--starts must be from 1 to %d", maxStarts)
		case *to != "json" && *to != "moses":
			return cli.Usagef("--to must be json or moses, not %q", *to)
		}
		options.Seed = *seed
		options.ForMoses = *to == "moses"
		debug.SetGCPercent(25) // the lists are most of the memory, and quick to scan
		return job.Run(cmd, set, settings)
	})
}
