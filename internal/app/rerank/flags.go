package rerank

import (
	"math"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// WeightFlags are what combine and tune let a user add to a file of weights.
type WeightFlags struct {
	Sparse    []string
	normalize []string
}

// NewWeightFlags adds --sparse and --normalize to cmd.
func NewWeightFlags(cmd *cli.Command) *WeightFlags {
	f := &WeightFlags{}
	cmd.Flags.StringSliceVar(&f.Sparse, "sparse", nil, "let records lack the weighted features `NAMES`")
	cmd.Flags.StringSliceVar(&f.normalize, "normalize", nil,
		"divide a feature by a power of the length, given as `NAME=POWER`, or NAME for the power 1")
	return f
}

// Powers returns what --normalize says.
func (f *WeightFlags) Powers() (map[string]float64, error) {
	powers := map[string]float64{}
	for _, setting := range f.normalize {
		name, text, given := strings.Cut(setting, "=")
		if !given {
			text = "1"
		}
		number, err := record.ParseNumber(text)
		power := number.Float()
		if err != nil {
			power = math.NaN() // so that the message gives the range
		}
		if err := weights.CheckLengthPower(power); err != nil {
			return nil, cli.Usagef("--normalize %s: %w, as in NNLM=0.6", setting, err)
		}
		powers[name] = power
	}
	return powers, nil
}

// Apply changes the weights as the flags say.
func (f *WeightFlags) Apply(ws weights.Weights) error {
	powers, err := f.Powers()
	if err != nil {
		return err
	}
	for name, power := range powers {
		w := ws.Find(name)
		if w == nil {
			return cli.Usagef("--normalize names %q, which has no weight", name)
		}
		w.LengthPower = power
	}
	for _, name := range f.Sparse {
		w := ws.Find(name)
		if w == nil {
			return cli.Usagef("--sparse names %q, which has no weight", name)
		}
		w.Sparse = true
	}
	return nil
}
