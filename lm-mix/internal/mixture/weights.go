// Package mixture interpolates the word scores that records carry.
package mixture

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// sumTolerance admits weights that were rounded for typing, such as three of 0.33.
const sumTolerance = 0.02

// Weights gives each model, by name, its share of the mixture.
type Weights map[string]float64

// ParseWeights reads a list such as NNLM=0.6,NGRAM=0.4.
func ParseWeights(list string) (Weights, error) {
	weights := Weights{}
	for item := range strings.SplitSeq(list, ",") {
		name, value, paired := strings.Cut(item, "=")
		name = textio.Trim(name)
		if !paired || name == "" {
			return nil, fmt.Errorf("expected NAME=WEIGHT, as in NNLM=0.6,NGRAM=0.4, not %q", item)
		}
		if _, repeated := weights[name]; repeated {
			return nil, fmt.Errorf("%s has two weights", name)
		}
		number, err := record.ParseNumber(textio.Trim(value))
		if err != nil {
			return nil, fmt.Errorf("the weight of %s: %w", name, err)
		}
		weights[name] = number.Float()
	}
	return weights, weights.check()
}

// ReadWeights reads the file that lm-mix --fit writes.
func ReadWeights(path string) (Weights, error) {
	lines, err := textio.ReadLines(path)
	if err != nil {
		return nil, err
	}
	const expected = `expected {"weights":{"NAME":NUMBER,...}} (%v); make the file with lm-mix --fit`
	var parser jsontext.Parser
	weights := Weights{}
	parser.Parse(strings.Join(lines, "\n")).Field("weights").EachField(func(name string, weight jsontext.Value) {
		weights[name] = weight.Float()
	})
	if parser.Err() != nil {
		return nil, textio.LineErrorf(path, parser.Line(), expected, parser.Err())
	}
	if len(weights) == 0 {
		return nil, fmt.Errorf("%s: "+expected, path, "there are none")
	}
	if err := weights.check(); err != nil {
		return nil, textio.FileError(path, err)
	}
	return weights, nil
}

func (w Weights) check() error {
	for _, name := range w.names() {
		if w[name] < 0 {
			return fmt.Errorf("the weight of %s is negative; the weights of a mixture are shares of 1", name)
		}
	}
	if math.Abs(w.sum()-1) > sumTolerance {
		return fmt.Errorf("the weights sum to %.4g; the weights of a mixture are shares of 1", w.sum())
	}
	return nil
}

// names are sorted, so that sums are always taken in one order.
func (w Weights) names() []string { return slices.Sorted(maps.Keys(w)) }

func (w Weights) sum() (sum float64) {
	for _, name := range w.names() {
		sum += w[name]
	}
	return sum
}

// String returns the list that [ParseWeights] reads.
func (w Weights) String() string {
	var items []string
	for _, name := range w.names() {
		items = append(items, fmt.Sprint(name, "=", w[name]))
	}
	return strings.Join(items, ",")
}
