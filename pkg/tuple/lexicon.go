package tuple

import (
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/corpus"
)

// empty stands for no word, which words without links are taken to translate.
const empty = corpus.Start

// A lexicon holds how often each source word is linked to each target word.
type lexicon struct {
	joint                      map[[2]int32]float64
	sourceTotals, targetTotals []float64
}

func newLexicon(pairs []pair, sourceWords, targetWords int) *lexicon {
	l := &lexicon{map[[2]int32]float64{}, make([]float64, sourceWords), make([]float64, targetWords)}
	for _, p := range pairs {
		l.countPair(p)
	}
	return l
}

func (l *lexicon) countPair(p pair) {
	unlinkedSource, unlinkedTarget := slices.Clone(p.source), slices.Clone(p.target)
	for _, link := range p.links {
		l.count(p.source[link.Source], p.target[link.Target], 1)
		unlinkedSource[link.Source], unlinkedTarget[link.Target] = empty, empty
	}
	for _, word := range unlinkedSource {
		l.count(word, empty, 1)
	}
	for _, word := range unlinkedTarget {
		l.count(empty, word, 1)
	}
	// A target word without links will join one of its neighbours, so each gets half of it.
	for i := 1; i < len(p.links); i++ {
		left, right := p.links[i-1], p.links[i]
		for at := left.Target + 1; at < right.Target; at++ {
			l.count(p.source[left.Source], p.target[at], 0.5)
			l.count(p.source[right.Source], p.target[at], 0.5)
		}
	}
}

func (l *lexicon) count(source, target uint32, weight float64) {
	if source == empty && target == empty {
		return
	}
	l.joint[[2]int32{int32(source), int32(target)}] += weight
	l.sourceTotals[source] += weight
	l.targetTotals[target] += weight
}

// forward is p(target | source). The 1 keeps a word seen once from being certain.
func (l *lexicon) forward(target, source int32) float64 {
	return l.joint[[2]int32{source, target}] / (l.sourceTotals[source] + 1)
}

// inverse is p(source | target).
func (l *lexicon) inverse(source, target int32) float64 {
	return l.joint[[2]int32{source, target}] / (l.targetTotals[target] + 1)
}

// affinity says how well some source words explain a target word.
func (l *lexicon) affinity(target uint32, source []int32) float64 {
	source = source[:min(len(source), maxSourceWords)] // a longer tuple is dropped anyway
	return model1([]int32{int32(target)}, source, l.forward)
}

// model1 is the lexicon model of Mariño et al. (2006), IBM Model 1 within a tuple:
//
//	log p(words | given) = Σ_w log( Σ_g p(w | g) / (|given| + 1) ),  g over given and the empty word
func model1(words, given []int32, probability func(word, given int32) float64) (logProb float64) {
	const floor = 1e-7
	for _, word := range words {
		sum := probability(word, empty)
		for _, other := range given {
			sum += probability(word, other)
		}
		logProb += math.Log(max(floor, sum/float64(len(given)+1)))
	}
	return logProb
}
