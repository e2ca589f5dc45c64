package tuple

import "github.com/shortlist-mt/shortlist/pkg/ngram"

// steps remembers a language model's recent answers, for one goroutine. Many
// hypotheses share their state in one model and differ only in the other.
type steps struct {
	*ngram.Stepper
	recent [1 << stepBits]step
}

// A larger table hits more often, but no longer stays in the processor's cache.
const stepBits = 11

type step struct {
	from, to    ngram.State
	wordPlusOne ngram.WordID // so that an empty entry matches nothing
	logProb     float32
}

func (s *steps) step(from ngram.State, word ngram.WordID) (logProb float64, to ngram.State) {
	entry := &s.recent[(from.Hash()+uint64(word))*0x9e3779b97f4a7c15>>(64-stepBits)]
	if entry.from != from || entry.wordPlusOne != word+1 {
		entry.from, entry.wordPlusOne = from, word+1
		entry.logProb, entry.to = s.Step(from, word)
	}
	return float64(entry.logProb), entry.to
}

// walk takes a step for each word.
func (s *steps) walk(state ngram.State, words []ngram.WordID) (logProb float64, to ngram.State) {
	for _, word := range words {
		var one float64
		one, state = s.step(state, word)
		logProb += one
	}
	return logProb, state
}
