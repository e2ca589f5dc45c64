package smooth

import "github.com/shortlist-mt/shortlist/internal/compute/buffer"

// An Order estimates the n-grams of one length a context at a time, to the same numbers as Estimate.
type Order struct {
	Fixed bool // its discounts could not be estimated

	estimator
	logProbs []float32
}

// NewOrder takes the tally of all the order's counts that Method.Effective gives.
func NewOrder(method Method, length, vocabulary int, threshold uint32, seen CountsOfCounts) *Order {
	o := &Order{estimator: estimator{Method: method, predictable: vocabulary - 1, unigrams: length == 1, threshold: threshold}}
	o.Fixed = !o.setDiscounts(seen)
	return o
}

// Effective returns the count to estimate from, below the highest order. An n-gram that begins a sentence has no predecessors.
func (m Method) Effective(count, predecessors uint32) uint32 {
	if m.continuation && predecessors > 0 {
		return predecessors
	}
	return count
}

// Context takes the counts of the words after one context, and their probabilities after the shorter one.
// The results are valid until the next call. See [Pruned].
func (o *Order) Context(counts, effective []uint32, lower []float64) (logProbs []float32, probs []float64, backoff float32) {
	size := len(counts)
	for len(o.Suffix) < size {
		o.Suffix = append(o.Suffix, uint32(len(o.Suffix)))
	}
	o.Count, o.effective, o.lower = counts, effective, lower
	o.logProbs, o.probs = buffer.Resized(o.logProbs, size), buffer.Resized(o.probs, size)
	backoff = o.context(0, uint32(size), o.logProbs)
	return o.logProbs, o.probs, backoff
}

// Pruned reports whether a log probability from Context is that of an n-gram to be left out.
func Pruned(logProb float32) bool { return logProb == prunedMark }
