package nnlm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// Options are the settings that decide what model a text gives. Start from [DefaultOptions].
type Options struct {
	// One feed-forward network is trained for each pair of an order and a projection size.
	Orders, Projections []int
	Hidden              []int // the size of each tanh layer
	Tied                bool  // the output layer uses the projection table as its weights

	// Recurrent, if it has any sizes, adds a network of such LSTM layers, with tied tables. Orders may then be empty.
	Recurrent []int
	// Window is how many source words a network reads if the corpora are pairs.
	Window int
	// Reading is how the model takes its text, in training and ever after.
	Reading lm.Reading

	// The shortlist is the most frequent words: at most Shortlist of them (0 for no
	// limit), each seen MinCount times or more. InputWords, if it is larger, is how
	// many of those seen that often have a projection of their own.
	Shortlist, MinCount, InputWords int

	Epochs   int
	Patience int // stop after so many epochs with no gain; 0 for never
	Batch    int
	Samples  int // outputs drawn for each batch, or 0 for the full softmax

	Rate          float64 // at the start; it falls in a straight line to almost nothing
	Decay         float64 // of the weights, but not the biases, for each unit of rate
	Dropout       float64
	SelfNormalize float64 // the weight of (log Z)² in the loss
	Seed          uint64
}

// DefaultOptions suit a text of about a million words.
func DefaultOptions() Options {
	return Options{
		Orders: []int{4}, Projections: []int{256}, Hidden: []int{200}, Window: 7, Shortlist: 10000, MinCount: 2,
		Epochs: 5, Patience: 3, Batch: 512, Samples: 256, Rate: 0.003, Decay: 0.1, Dropout: 0.2, Seed: 1,
	}
}

// RecurrentOptions are the defaults for one network of these LSTM layers.
func RecurrentOptions(sizes ...int) Options {
	o := DefaultOptions()
	o.Orders, o.Recurrent = nil, sizes
	o.Samples, o.Rate, o.Dropout = 512, 0.008, 0.25
	return o
}

// Validate reports what is wrong with the options, if anything.
func (o Options) Validate() error {
	const maxUnits, maxBatch, maxEpochs = 1 << 14, 1 << 16, 1 << 20
	within := func(values []int, low, high int) bool {
		return !slices.ContainsFunc(values, func(value int) bool { return value < low || value > high })
	}
	finite := func(value float64) bool { return value >= 0 && isFinite(value) }
	switch {
	case len(o.Orders)+len(o.Recurrent) == 0 || len(o.Projections) == 0 || len(o.Hidden) == 0:
		return errors.New("the networks need an order, a projection size and a hidden size")
	case !within(o.Orders, network.MinOrder, network.MaxOrder):
		return fmt.Errorf("the order must be from %d to %d", network.MinOrder, network.MaxOrder)
	case !within(o.Projections, 1, maxUnits) || !within(o.Hidden, 1, maxUnits):
		return fmt.Errorf("projection and hidden sizes must be from 1 to %d", maxUnits)
	case !within(o.Recurrent, 1, maxUnits):
		return fmt.Errorf("recurrent sizes must be from 1 to %d", maxUnits)
	case o.Window%2 != 1 || o.Window > network.MaxWindow:
		return fmt.Errorf("the window must be an odd number from 1 to %d", network.MaxWindow)
	case o.Tied && len(o.Orders) > 0 && !within(o.Projections, o.Hidden[len(o.Hidden)-1], o.Hidden[len(o.Hidden)-1]):
		return errors.New("tied tables need the projection and the last hidden layer to be of one size")
	case min(o.Shortlist, o.MinCount, o.InputWords, o.Patience, o.Samples) < 0:
		return errors.New("the shortlist, minimum count, input words, patience and samples must not be negative")
	case !within([]int{o.Epochs}, 1, maxEpochs):
		return fmt.Errorf("the epochs must be from 1 to %d", maxEpochs)
	case !within([]int{o.Batch}, 1, maxBatch):
		return fmt.Errorf("the batch must be from 1 to %d", maxBatch)
	case !finite(o.Rate) || o.Rate == 0:
		return errors.New("the rate must be above 0")
	case !finite(o.Decay) || !finite(o.SelfNormalize):
		return errors.New("the decay and the self-normalising weight must be 0 or more")
	case !(o.Dropout >= 0 && o.Dropout < 1):
		return errors.New("the dropout must be from 0 up to, but not, 1")
	}
	return nil
}

// shapes lists the networks to train on a vocabulary. They are joint ones unless source is nil.
func (o Options) shapes(v, source *vocabulary) ([]network.Shape, error) {
	frequent := v.frequent(o.MinCount)
	if frequent == 0 {
		return nil, fmt.Errorf("no word occurs %d times, so the shortlist is empty; lower the minimum count",
			o.MinCount)
	}
	shortlist := frequent
	if o.Shortlist > 0 {
		shortlist = min(o.Shortlist, frequent)
	}
	common := network.Shape{
		Inputs:  network.FirstWord + max(shortlist, min(o.InputWords, frequent)),
		Outputs: network.FirstWord + shortlist,
	}
	if source != nil {
		// Words seen once train the projection of unseen words.
		common.Window, common.SourceInputs = o.Window, network.FirstWord+source.frequent(2)
		if o.Shortlist > 0 {
			common.SourceInputs = min(common.SourceInputs, network.FirstWord+max(o.Shortlist, o.InputWords))
		}
	}
	var shapes []network.Shape
	for _, order := range o.Orders {
		for _, projection := range o.Projections {
			s := common
			s.Order, s.Projection, s.Hidden = order, projection, o.Hidden
			shapes = append(shapes, s)
		}
	}
	if len(o.Recurrent) > 0 {
		s := common
		s.Order, s.Projection, s.Hidden = network.MinOrder, o.Recurrent[len(o.Recurrent)-1], o.Recurrent
		s.Recurrent = true
		shapes = append(shapes, s)
	}
	const maxWeights = 1_000_000_000
	for _, s := range shapes {
		if s.Size() > maxWeights {
			return nil, fmt.Errorf("a network would have %d weights, and the limit is %d; choose smaller sizes",
				s.Size(), maxWeights)
		}
	}
	return shapes, nil
}
