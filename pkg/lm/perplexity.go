package lm

import "math"

// A Tally adds up word scores to give a perplexity. The zero value is empty.
type Tally struct {
	Words   int // predicted words, ends of sentences among them
	Unknown int // those not seen in training

	knownLogProb, unknownLogProb float64
}

// Add counts the words in.
func (t *Tally) Add(words []Word) {
	t.Words += len(words)
	known := t.knownLogProb // in a register, since this loop sees every word scored
	for _, w := range words {
		if w.Unknown {
			t.Unknown++
			t.unknownLogProb += float64(w.LogProb)
		} else {
			known += float64(w.LogProb)
		}
	}
	t.knownLogProb = known
}

// Perplexity returns the perplexity of all the words counted, or NaN if there are none.
func (t *Tally) Perplexity() float64 {
	return math.Exp(-(t.knownLogProb + t.unknownLogProb) / float64(t.Words))
}

// PerplexityKnown leaves out the words not seen in training. Models price
// those in different ways, so compare models of one vocabulary by this. Tally
// others on just the words that they all know.
func (t *Tally) PerplexityKnown() float64 {
	return math.Exp(-t.knownLogProb / float64(t.Words-t.Unknown))
}
