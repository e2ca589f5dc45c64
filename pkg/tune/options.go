package tune

import (
	"fmt"
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// Options are the settings of tuning. The zero value gives the defaults.
type Options struct {
	// Start holds the weights to begin with and to regularise toward; features that it
	// lacks begin at 0. By default DecoderScore is 1, the decoder's own ranking.
	Start weights.Weights

	Fix       []string           // features that keep their starting weights
	Drop      []string           // features that get the weight 0
	Normalize map[string]float64 // powers of the length, from 0 to 10, to divide features by, besides those in Start

	// AnyGain says that Start is only a guess, so that a cross-validated gain need not be clear of its noise.
	AnyGain bool

	// ForMoses asks for weights that Moses can decode with: those in Start, and those of sparse features.
	ForMoses bool

	Method string // "smooth" (the default), "simplex" or "mert"
	Starts int    // how many searches to run; 20 if 0
	Seed   uint64

	// Progress, if not nil, is told after each search what share of the work is done.
	Progress func(share float64)
}

const defaultStarts = 20

func (o *Options) check() error {
	if methods[o.Method] == nil {
		return fmt.Errorf("unknown method %q; choose smooth, simplex or mert", o.Method)
	}
	if o.Starts < 0 {
		return fmt.Errorf("cannot run %d starts", o.Starts)
	}
	for name, power := range o.Normalize {
		if err := weights.CheckLengthPower(power); err != nil {
			return fmt.Errorf("to normalise %s, %w", name, err)
		}
	}
	for _, w := range o.Start {
		if slices.ContainsFunc(w.Values, func(v float64) bool { return !(math.Abs(v) <= maxValue) }) {
			return fmt.Errorf("the starting weight of %s is too large to tune; keep weights within ±%g",
				w.Name, maxValue)
		}
	}
	for _, name := range o.Fix {
		if o.drops(name) {
			return fmt.Errorf("%s cannot be both fixed and dropped", name)
		}
	}
	return nil
}

func (o *Options) drops(name string) bool {
	return slices.Contains(o.Drop, name)
}

// recovery returns that of the unprinted features which the starting weights need.
func (o *Options) recovery() *weights.Recovery {
	needed := slices.ContainsFunc(o.Start, func(w weights.Weight) bool { return w.Unprinted() && !o.drops(w.Name) })
	if !needed {
		return nil
	}
	return o.Start.Recovery()
}

func (o *Options) lengthPower(name string) float64 {
	if power, given := o.Normalize[name]; given {
		return power
	}
	if w := o.Start.Find(name); w != nil {
		return w.LengthPower
	}
	return 0
}
