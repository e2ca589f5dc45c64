package metric

import (
	"errors"
	"math"
)

const nistOrder = 5

// The columns of NIST's statistics. The count of unigrams is the hypothesis' length.
const (
	nistInformation     = 0
	nistNgrams          = nistOrder
	nistReferenceLength = 2 * nistOrder
)

// information gives the bits that each n-gram's last word adds to those before it.
type information map[symbol]float64

// newNIST returns the measure of Doddington (2002):
//
//	NIST = length penalty × Σ_n (information of the matching n-grams) / (number of n-grams),
//	information(w_1…w_n) = log₂ (count(w_1…w_n−1) / count(w_1…w_n)), counted in all the references.
func newNIST(p preparation, references [][]string) (measure, error) {
	if len(references) == 0 {
		return measure{}, errors.New("NIST needs the references of a whole test set, " +
			"from which it takes its weights")
	}
	return measure{
		size:     nistReferenceLength + 1,
		settings: p.settings(),
		prepare:  p.apply,
		count:    measureInformation(p, references).count,
		score:    nist,
		details: func(sum []float64) []Detail {
			return []Detail{detail("length_penalty", nistLengthPenalty(sum))}
		},
	}, nil
}

func measureInformation(p preparation, references [][]string) information {
	type tally struct {
		count   int
		context symbol
	}
	tallies := map[symbol]tally{}
	words := 0
	var text []symbol
	for _, sentence := range references {
		for _, reference := range sentence {
			text = splitWords(text[:0], p.apply(reference))
			words += len(text)
			for start := range text {
				var context symbol
				for _, next := range text[start:min(start+nistOrder, len(text))] {
					key := extend(context, next)
					tallies[key] = tally{tallies[key].count + 1, context}
					context = key
				}
			}
		}
	}
	// mteval, whose scores are the published ones, takes the word "0" for no context.
	zero := extend(0, wordSymbol("0"))
	bits := make(information, len(tallies))
	for key, t := range tallies {
		contexts := words
		if t.context != 0 && t.context != zero {
			contexts = tallies[t.context].count
		}
		bits[key] = math.Log2(float64(contexts) / float64(t.count))
	}
	return bits
}

func (bits information) count(w *workspace, references, hypotheses []string, out rows) {
	w.indexReferences(references, splitWords, nistOrder)
	referenceWords := 0
	for _, length := range w.lengths {
		referenceWords += length
	}
	for h, text := range hypotheses {
		w.hypothesis = splitWords(w.hypothesis[:0], text)
		row := out.at(h)
		for _, m := range w.ngrams.matches(w.hypothesis) {
			row[nistInformation+m.n] += bits[w.ngrams.slots[m.slot].key]
		}
		for n := range nistOrder {
			row[nistNgrams+n] = ngramCount(len(w.hypothesis), n)
		}
		row[nistReferenceLength] = float64(referenceWords) / float64(len(references))
	}
}

func nist(sum []float64) float64 {
	score := 0.0
	for n := range nistOrder {
		score += sum[nistInformation+n] / max(1, sum[nistNgrams+n])
	}
	return score * nistLengthPenalty(sum)
}

// nistLengthPenalty is a half for a text of two thirds the references' length.
func nistLengthPenalty(sum []float64) float64 {
	length, referenceLength := sum[nistNgrams], sum[nistReferenceLength]
	if length >= referenceLength {
		return 1
	}
	if length <= 0 {
		return 0
	}
	shortfall := math.Log(length/referenceLength) / math.Log(1.5)
	return math.Exp2(-shortfall * shortfall)
}
