// Command tuple-decode translates sentences into N-best lists.
package main

import (
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/pkg/tuple"
	"github.com/shortlist-mt/shortlist/tuple-decode/internal/decoding"
)

var help = cli.Help{
	Name:     "tuple-decode",
	Operands: "[FILE...]",
	Summary:  "Translate tokenised sentences, and write the best translations of each as records.",
	Example: `tuple-decode --lm ngram.model test.de | nbest-write --to text
tuple-decode --lm ngram.model --print-weights > start.weights
tuple-decode --lm ngram.model --nbest 100 dev.de | tune --init start.weights --ref dev.en > decoder.weights
tuple-decode --weights decoder.weights --lm ngram.model --nbest 1000 test.de | nnlm-score | combine | bleu`,
}

func main() {
	cmd := cli.New(help)
	options := tuple.DefaultOptions()
	cmd.Flags.String("model", "tuple.model", "read the model from `FILE`")
	weightsPath := cmd.Flags.String("weights", "", "read the weights from `FILE` (default: those of --print-weights)")
	lmPath := cmd.Flags.String("lm", "", "also search with the target language's n-gram model in `FILE`")
	cmd.Flags.IntVar(&options.Size, "nbest", options.Size, "write up to `N` distinct translations of each sentence")
	cmd.Flags.IntVar(&options.Beam, "beam", options.Beam, "keep `N` hypotheses for each number of words translated")
	cmd.Flags.Float64Var(&options.Threshold, "threshold", options.Threshold,
		"drop those that are `NATS` of the language models behind the best; inf keeps them")
	cmd.Flags.BoolVar(&options.Monotone, "monotone", false, "translate the words in their order")
	printWeights := cmd.Flags.Bool("print-weights", false, "print the default weights, to start tuning from")
	job := decoding.New(cmd)
	cmd.Run(func() (err error) {
		if options.Size < 1 || options.Beam < 1 || !(options.Threshold > 0) {
			return cli.Usagef("--nbest, --beam and --threshold must be above 0")
		}
		if *printWeights && *weightsPath != "" {
			return cli.Usagef("--print-weights gives the default weights, so it takes no --weights")
		}
		if *printWeights {
			return job.Print(tuple.DefaultWeights(*lmPath != ""))
		}
		return job.Run(options, *weightsPath, *lmPath)
	})
}
