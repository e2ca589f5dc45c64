// Package smooth turns n-gram counts into a back-off model.
package smooth

import (
	"cmp"
	"math"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/count"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

// Estimate returns the model of the counts, which it uses up. It leaves out the
// n-grams of level k whose count is prune[k] or less; prune must not fall, and
// prune[0] must be 0. It also lists the orders that needed fixed discounts.
func Estimate(counts []count.Level, method Method, prune []uint32) (levels []trie.Level, fixed []int) {
	size := len(counts[0].Words)
	counts[0].Count[corpus.Start] = 0 // it is never predicted
	levels = make([]trie.Level, len(counts))
	e := estimator{Method: method, predictable: size - 1, probs: []float64{1 / float64(size-1)}}
	contexts := &trie.Level{Children: []uint32{0, uint32(size)}}
	for k := range counts {
		e.Level = counts[k]
		e.unigrams, e.threshold = k == 0, prune[k]
		e.effective = counts[k].Count
		e.lower, e.probs = e.probs, nil
		if k+1 < len(counts) {
			e.probs = make([]float64, len(e.Words))
			if method.continuation {
				e.effective = continuationCounts(&counts[k], &counts[k+1])
			}
		}
		if !e.setDiscounts(tally(e.effective)) && len(e.Words) > 0 {
			fixed = append(fixed, k+1)
		}
		levels[k] = e.level(contexts)
		contexts = &levels[k]
		counts[k] = count.Level{}
	}
	levels[0].LogProb[corpus.Start] = trie.LogZero
	for k := 1; k < len(levels); k++ {
		if prune[k] > 0 {
			dropPruned(&levels[k-1], &levels[k])
		}
	}
	return levels, fixed
}

// continuationCounts counts the distinct words before each n-gram. One that
// begins a sentence has none, and keeps its own count.
func continuationCounts(level, higher *count.Level) []uint32 {
	counts := make([]uint32, len(level.Count))
	for _, suffix := range higher.Suffix {
		counts[suffix]++
	}
	for i, n := range counts {
		counts[i] = cmp.Or(n, level.Count[i])
	}
	return counts
}

// An estimator works out one order after another.
type estimator struct {
	Method
	predictable int // the words that can follow a context

	count.Level
	unigrams  bool
	threshold uint32
	effective []uint32 // the counts to estimate from
	discounts discounts

	// The probabilities of this order and of the one below. A back-off weight
	// divides by what their sum leaves of 1, for which 32 bits are too few.
	probs, lower []float64
}

func (e *estimator) setDiscounts(seen CountsOfCounts) (estimated bool) {
	e.discounts = e.estimate(seen)
	estimated = e.discounts != nil
	if !estimated {
		e.discounts = e.fixed
	}
	return estimated
}

// level returns the current order's n-grams, and sets their contexts' back-off weights.
func (e *estimator) level(contexts *trie.Level) trie.Level {
	level := trie.Level{Words: e.Words, Children: e.Children, LogProb: make([]float32, len(e.Words))}
	contexts.Backoff = make([]float32, len(contexts.Children)-1)
	parallel.Spans(contexts.Children, func(from, to int) {
		for i := from; i < to; i++ {
			contexts.Backoff[i] = e.context(contexts.Children[i], contexts.Children[i+1], level.LogProb)
		}
	})
	return level
}

// context estimates the n-grams that share one context, and returns its back-off weight.
// With counts c, their discounts D, and h' for the context h less its oldest word:
//
//	p(w|h) = (c(hw) − D) / Σ c(h·) + γ p(w|h')    where γ = Σ D / Σ c(h·)
//
// and the weight is γ. Without interpolation the second term goes, and the weight is
// γ / (1 − Σ p(w|h')), over the words seen after h.
func (e *estimator) context(from, to uint32, logProbs []float32) float32 {
	var total, freed, lowerMass float64
	kept := 0
	for i := from; i < to; i++ {
		n := e.effective[i]
		if n == 0 {
			continue
		}
		total += float64(n) + e.perType
		if e.pruned(i) {
			freed += float64(n) + e.perType
			logProbs[i] = prunedMark
			continue
		}
		freed += e.discounts.of(n) + e.perType
		lowerMass += e.lower[e.Suffix[i]]
		kept++
	}
	if kept == 0 {
		return 0
	}
	if freed == 0 { // Katz trusts high counts whole, which would make unseen words impossible
		total, freed = total+1, 1
	}
	// Unigrams always take a share of the uniform distribution, and a context
	// that has seen every word has nowhere else to put what was freed.
	backoff := freed / total
	lowerWeight := backoff
	if !e.interpolated && !e.unigrams && kept < e.predictable {
		backoff /= 1 - lowerMass
		lowerWeight = 0
	}
	for i := from; i < to; i++ {
		if e.pruned(i) {
			continue
		}
		n := e.effective[i]
		p := (float64(n)-e.discounts.of(n))/total + lowerWeight*e.lower[e.Suffix[i]]
		logProbs[i] = min(0, float32(math.Log10(p)))
		if e.probs != nil {
			e.probs[i] = p
		}
	}
	return float32(math.Log10(backoff))
}

func (e *estimator) pruned(i uint32) bool {
	return e.threshold > 0 && e.Count[i] <= e.threshold
}
