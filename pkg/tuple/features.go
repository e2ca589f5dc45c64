package tuple

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// An orientation says where a tuple's source words lie from those of the tuple before.
type orientation int

const (
	monotone orientation = iota
	forward
	backward
	orientations
)

func orientationOf(last, first int) orientation {
	switch {
	case first == last+1:
		return monotone
	case first > last:
		return forward
	}
	return backward
}

// jump is the distance between two source words that are translated one after the other.
func jump(last, first int) float64 { return math.Abs(float64(first - last - 1)) }

// The places of the features in a vector. Those up to stored are in the model file, for each tuple.
const (
	lexiconFeature = iota
	inverseLexiconFeature
	frequencyFeature
	inverseFrequencyFeature
	rarityFeature
	beforeFeatures // one for each orientation
	afterFeatures  = beforeFeatures + int(orientations)
	stored         = afterFeatures + int(orientations)
)

const (
	tupleLMFeature = stored + iota
	targetLMFeature
	wordBonusFeature
	tupleBonusFeature
	deletionFeature
	unknownFeature
	distortionFeature
	patternFeature
	featureCount
)

// A vector has a value, or a weight, for each feature.
type vector [featureCount]float64

func (v *vector) dot(other *vector) float64 { return floats.Dot(v[:], other[:]) }

// A feature is a name for some places of a vector. Its default weights were tuned on multi30k's development set.
type feature struct {
	name     string
	first    int
	defaults []float64
}

const targetLMName = "TargetLM"

var features = []feature{
	{"TupleLM", tupleLMFeature, []float64{0.35}},
	{targetLMName, targetLMFeature, []float64{0.4}},
	{"WordBonus", wordBonusFeature, []float64{1.05}},
	{"TupleBonus", tupleBonusFeature, []float64{0.02}},
	{"TupleLex", lexiconFeature, []float64{0.1}},
	{"TupleLexInverse", inverseLexiconFeature, []float64{0.1}},
	{"TupleFrequency", frequencyFeature, []float64{0.14}},
	{"TupleFrequencyInverse", inverseFrequencyFeature, []float64{0.17}},
	{"TupleRarity", rarityFeature, []float64{-2}},
	{"Deletions", deletionFeature, []float64{0.1}},
	{"Unknown", unknownFeature, []float64{-1}},
	{"Distortion", distortionFeature, []float64{0.02}},
	{"Pattern", patternFeature, []float64{0.2}},
	{"Orientation", beforeFeatures, []float64{0.4, 0.3, 0.2, 0.7, 0.1, 0.3}},
}

// withoutTargetLM are the defaults that differ when no target model charges for each word.
var withoutTargetLM = map[string][]float64{"TupleLM": {0.45}, "WordBonus": {0.5}, "TupleLexInverse": {-0.15}}

// featuresOf returns those of a decoder with a target model, or of one without.
func featuresOf(targetLM bool) []feature {
	absent := func(f feature) bool { return f.name == targetLMName && !targetLM }
	return slices.DeleteFunc(slices.Clone(features), absent)
}

// DefaultWeights returns weights to start tuning from, for a decoder with a target model or without.
func DefaultWeights(targetLM bool) (ws weights.Weights) {
	for _, f := range featuresOf(targetLM) {
		values := f.defaults
		if other, differs := withoutTargetLM[f.name]; differs && !targetLM {
			values = other
		}
		ws = append(ws, weights.Weight{Name: f.name, Values: slices.Clone(values)})
	}
	return ws
}

// weightVector refuses weights under which the score would not be weights × features.
func weightVector(ws weights.Weights, targetLM bool) (v vector, err error) {
	const largest = 1e9
	known := featuresOf(targetLM)
	for _, w := range ws {
		i := slices.IndexFunc(known, func(f feature) bool { return f.name == w.Name })
		size := floats.Norm(w.Values, math.Inf(1))
		switch {
		case i < 0 && size == 0:
		case i < 0 && w.Name == targetLMName:
			return v, errors.New("TargetLM has a weight, but there is no target model; name it with --lm")
		case i < 0:
			return v, fmt.Errorf("%s has a weight, but is no feature of the decoder; "+
				"tune with --init and the weights that --print-weights gives", w.Name)
		case len(w.Values) != len(known[i].defaults):
			return v, fmt.Errorf("%s has %d weights, and needs %d", w.Name, len(w.Values), len(known[i].defaults))
		case w.LengthPower != 0 || !(size < largest):
			return v, fmt.Errorf("the weight of %s must be under %g, and not divided by the length", w.Name, largest)
		default:
			copy(v[known[i].first:], w.Values)
		}
	}
	if targetLM && ws.Find(targetLMName) == nil {
		return v, errors.New("TargetLM has no weight, so the target model would do nothing; " +
			"tune with it, or leave out --lm")
	}
	return v, nil
}
