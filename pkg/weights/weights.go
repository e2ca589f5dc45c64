// Package weights reads and writes the weights of a linear model, in
// Shortlist's form or as in a moses.ini, and applies them to records.
package weights

import (
	"fmt"
	"math"
	"slices"
)

// These can be weighted like features, on a record that has no feature of the name.
const (
	DecoderScore = "DecoderScore" // the record's score
	WordCount    = "WordCount"    // the number of words in its text
)

// Weights lists the weights of features, each name once.
type Weights []Weight

// A Weight has one value for each value of its feature.
type Weight struct {
	Name   string
	Values []float64

	// Sparse says that a record may lack the feature, which then counts as 0.
	Sparse bool

	// LengthPower divides the feature by this power of the hypothesis' length.
	LengthPower float64

	// Untuneable says that Moses was told not to tune the feature, and so does not print it.
	Untuneable bool

	// DecodedWith holds, for an unprinted feature, the decoder's weights, by which a [Recovery] finds it.
	DecodedWith Weights
}

// Find returns the weight of that name, or nil.
func (ws Weights) Find(name string) *Weight {
	for i := range ws {
		if ws[i].Name == name {
			return &ws[i]
		}
	}
	return nil
}

// CheckLengthPower returns an error unless a file of weights can hold power as a LengthPower.
func CheckLengthPower(power float64) error {
	const highest = 10
	if !(0 <= power && power <= highest) {
		return fmt.Errorf("the power must be a number from 0 to %d", highest)
	}
	return nil
}

// Divisor returns what the feature of a hypothesis of so many words is divided
// by. As in neural decoders, the end of the sentence counts in the length.
func (w *Weight) Divisor(words int) float64 {
	if w.LengthPower == 0 {
		return 1
	}
	return math.Pow(float64(words+1), w.LengthPower)
}

func (w *Weight) matters() bool {
	return slices.ContainsFunc(w.Values, func(v float64) bool { return v != 0 })
}
