// Package lm says what a language model is to the rest of Shortlist, and holds
// the calculations that are the same for every kind of model.
package lm

// A Model gives a probability to each word of a sentence. Its methods may be
// called from several goroutines at once.
type Model interface {
	// Score replaces the contents of out with the scores of the sentences.
	// A sentence's scores do not depend on the others, but similar neighbours
	// make the call faster. It must keep none of their text, whose memory is used again.
	Score(sentences []Sentence, out *Scores) error

	// Normalized reports whether the scores are true log probabilities.
	Normalized() bool
}

// A MassModel can also sum its probabilities over a set of words, which is
// what a shortlist network needs of its back-off model.
type MassModel interface {
	Model

	// Mass returns a model that scores each position of a sentence not with
	// the word found there, but with the total probability of the given words
	// and the end of the sentence. Words that the model lacks add nothing.
	Mass(words []string) Model
}

// A Vocabulary is a model that can tell which words it has seen in training.
type Vocabulary interface {
	Knows(word string) bool
}

// A JointModel can tell whether it reads a sentence's Source and Links.
type JointModel interface {
	ReadsSource() bool
}

// IsJoint reports whether model reads a sentence's Source and Links.
func IsJoint(model Model) bool {
	joint, tells := model.(JointModel)
	return tells && joint.ReadsSource()
}

// A Word is the score of one word, or of the end of a sentence.
type Word struct {
	LogProb float32 // natural logarithm
	Unknown bool    // the word was not seen in training
}

// Scores holds the scores of a batch of sentences. Reuse it to save allocation.
type Scores struct {
	Words []Word // each sentence's words and then its end, one sentence after another
	Ends  []int  // where each sentence stops in Words
}

// Reset empties s and keeps its memory.
func (s *Scores) Reset() {
	s.Words, s.Ends = s.Words[:0], s.Ends[:0]
}

// Sentence returns the scores of sentence i: one for each word, then the end.
func (s *Scores) Sentence(i int) []Word {
	start := 0
	if i > 0 {
		start = s.Ends[i-1]
	}
	return s.Words[start:s.Ends[i]]
}

// LogProb returns the log probability of all the words together.
func LogProb(words []Word) float64 {
	sum := 0.0
	for _, w := range words {
		sum += float64(w.LogProb)
	}
	return sum
}
