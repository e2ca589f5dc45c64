package selection

import (
	"errors"
	"math"
	"strconv"

	"github.com/shortlist-mt/shortlist/pkg/lm"
)

// A difference is a line's cross-entropy in the domain less that in general,
// in steps of 1/resolution nats a word. Lower is closer to the domain. Being
// rounded, those of any text fit a histogram of bounded size.
type difference int32

const resolution = 1e4

// blank is the difference of a line without words, which is never kept.
const blank = difference(math.MaxInt32)

func newDifference(nats float64) difference {
	return difference(max(-float64(blank-1), min(math.Round(nats*resolution), float64(blank-1))))
}

func (d difference) nats() float64 { return float64(d) / resolution }

// String is empty for a blank line.
func (d difference) String() string {
	if d == blank {
		return ""
	}
	return strconv.FormatFloat(d.nats(), 'f', 4, 64)
}

// unknownNats is what a word weighs if a model lacks it. It was chosen on held-out text.
const unknownNats = 2

// wordDifference is how much a word counts against its line. A model's score of
// an unknown word tells how small the model is, so it is used only where both
// models learnt it for the same words, and even then never in the line's favour.
func (m *Models) wordDifference(inDomain, general lm.Word) float64 {
	nats := float64(general.LogProb) - float64(inDomain.LogProb)
	switch {
	case inDomain.Unknown && m.oneVocabulary:
		return max(nats, 0)
	case inDomain.Unknown:
		return unknownNats
	case general.Unknown && !m.oneVocabulary:
		return -unknownNats
	}
	return nats
}

// lineDifference compares the two models' scores of a line's words and its end.
func (m *Models) lineDifference(inDomain, general []lm.Word) (difference, error) {
	if len(inDomain) == 1 {
		return blank, nil
	}
	sum := 0.0
	for i := range inDomain {
		sum += m.wordDifference(inDomain[i], general[i])
	}
	if math.IsNaN(sum) || math.IsInf(sum, 0) {
		return 0, errNotFinite
	}
	return newDifference(sum / float64(len(inDomain))), nil
}

var errNotFinite = errors.New("a model gives a line a score that is not finite; is the model damaged?")
