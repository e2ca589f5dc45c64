package building

import (
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/models"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
)

// New adds ngram-train's flags to cmd.
func New(cmd *cli.Command) *Job {
	j, flags := &Job{cmd: cmd}, cmd.Flags
	flags.IntVar(&j.options.Order, "order", 4, "count n-grams of up to `N` words")
	flags.StringVar(&j.options.Smoothing, "smoothing", ngram.Smoothings()[0],
		"smooth by `METHOD`: "+strings.Join(ngram.Smoothings(), ", "))
	flags.IntSliceVar(&j.options.Prune, "prune", nil,
		"drop the n-grams seen `N1,N2,...` times or fewer; the last count serves all higher orders")
	flags.Float64Var(&j.pruneBelow, "prune-below", 0,
		"drop the n-grams that lower the perplexity by less than the share `T`, such as 1e-7")
	flags.IntVar(&j.pruneTo, "prune-to", 0, "drop those that lower it least, until `N` n-grams are left")
	flags.IntVar(&j.options.VocabSize, "vocab-size", 0, "keep the `N` most frequent words, and read the rest as <unk>")
	j.reading = models.NewReadingFlags(cmd)
	flags.StringVar(&j.vocab, "vocab", "", "keep just the words in `FILE`, and read the rest as <unk>")
	flags.StringVar(&j.memory, "memory", "",
		"train in `SIZE` of memory, such as 500M, and sort in $TMPDIR beyond that (default: half of what there is)")
	flags.StringVar(&j.convert, "convert", "", "write the model in `FILE` again, instead of training one")
	flags.StringSliceVar(&j.mix, "mix", nil, "write one model that interpolates those in `FILE,FILE,...`")
	flags.Float64SliceVar(&j.weights, "weights", nil, "give them the weights `W1,W2,...`")
	flags.StringVar(&j.valid, "valid", "", "or those that fit the text in `FILE` best")
	flags.BoolVar(&j.asIs, "as-is", false, "fit them on text that is tokenised or cased unlike the models'")
	flags.StringVar(&j.to, "to", "", "write `arpa|binary` (default: binary if -o ends in .model or .bin, else arpa)")
	cmd.KeysFlag()
	return j
}

func (j *Job) check() error {
	given := j.cmd.Flags.Changed
	training := []string{"order", "smoothing", "prune", "vocab-size", "vocab", "memory"}
	trains := j.cmd.Flags.NArg() > 0 || j.reading.Given() || slices.ContainsFunc(training, given)
	switch {
	case j.convert != "" && (trains || j.mix != nil):
		return cli.Usagef("--convert copies a model as it is, so it takes no text, no training flags and no --mix")
	case j.mix != nil && trains:
		return cli.Usagef("--mix takes no text and no training flags; name all its models with commas between")
	case j.mix == nil && (given("weights") || given("valid")):
		return cli.Usagef("--weights and --valid are for --mix")
	case j.mix != nil && given("weights") == given("valid"):
		return cli.Usagef("--mix needs either --weights, or --valid to fit them on")
	case given("prune-below") && given("prune-to"):
		return cli.Usagef("give only one of --prune-below and --prune-to")
	case given("prune-below") && !(j.pruneBelow > 0 && j.pruneBelow < math.MaxFloat32), given("prune-to") && j.pruneTo < 1:
		return cli.Usagef("--prune-below and --prune-to must be above 0")
	}
	if err := j.options.Validate(); err != nil {
		return cli.Usagef("%w", err)
	}
	return j.checkOutput()
}

func (j *Job) checkOutput() error {
	extension := filepath.Ext(j.cmd.Output)
	if j.to == "" && (extension == ".model" || extension == ".bin") {
		j.to = "binary"
	}
	switch {
	case j.to == "binary" && j.cmd.OutIsTerminal():
		return cli.Usagef("a binary model is not for the terminal; name a file with -o")
	case j.to == "binary":
		return cli.Uncompressed("a binary model", j.cmd.Output)
	case j.to != "" && j.to != "arpa":
		return cli.Usagef("--to must be arpa or binary, not %q", j.to)
	}
	if err := ngram.FitsARPA(j.options.Reading); err != nil {
		return cli.Usagef("%w", err)
	}
	return nil
}
