package nnlm

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A Normalizer says how the softmax's denominator is found, which is nearly all the work.
type Normalizer string

// The normalizers.
const (
	Exact Normalizer = "exact" // summed in float32
	Int8  Normalizer = "int8"  // summed in 8 bits; the word's own output stays in float32
	None  Normalizer = "none"  // taken to be constant, for self-normalised models
)

// ScoreOptions says how to score. The zero value is the paper's way.
type ScoreOptions struct {
	Normalizer Normalizer // Exact by default

	// Backoff, if not nil, scores the words outside the shortlist, and the network
	// shares out the probability that it gives to the shortlist. Otherwise those
	// words share the outside unit's probability by their frequencies.
	Backoff lm.MassModel
}

// Scorer prepares the model's weights for scoring. Keep the result: it gets
// faster as it remembers words and contexts.
func (m *Model) Scorer(o ScoreOptions) (lm.Model, error) {
	normalizer := cmp.Or(o.Normalizer, Exact)
	if !slices.Contains([]Normalizer{Exact, Int8, None}, normalizer) {
		return nil, fmt.Errorf("the normalizer must be exact, int8 or none, not %q", o.Normalizer)
	}
	if err := kernel.Check(); err != nil {
		return nil, err
	}
	s := m.newScorer(normalizer, o.Backoff != nil)
	if o.Backoff != nil {
		return newBackoffScorer(s, o.Backoff), nil
	}
	return s, nil
}

type scorer struct {
	model      *Model
	evaluators []evaluator
	order      int  // the highest
	unbounded  bool // some member reads more than an n-gram
	outputs    int
	logShares  []float32
	normalized bool
	// shortlistOnly leaves the other words to a back-off model, and marks them unknown.
	shortlistOnly bool
	workspaces    sync.Pool
}

// A workspace is the memory of one call to Score.
type workspace struct {
	batch
	logProbs []float32 // [member][n-gram]
	answers  []lm.Word // [n-gram]
}

func (m *Model) newScorer(normalizer Normalizer, shortlistOnly bool) *scorer {
	s := &scorer{
		model:         m,
		evaluators:    make([]evaluator, len(m.members)),
		order:         network.MinOrder,
		outputs:       m.outputs(),
		logShares:     m.vocabulary.logShares(m.outputs()),
		normalized:    normalizer != None,
		shortlistOnly: shortlistOnly,
	}
	parallel.For(len(m.members), func(i int) {
		s.evaluators[i] = m.members[i].evaluator(normalizer, shortlistOnly)
	})
	for _, member := range m.Members() {
		s.order = max(s.order, member.Order)
		s.unbounded = s.unbounded || member.Order == 0
	}
	s.workspaces.New = func() any {
		w := new(workspace)
		w.encoder = vocab.Encoder{IDs: m.vocabulary.ids, Unknown: network.Outside}
		return w
	}
	return s
}

func (s *scorer) Normalized() bool { return s.normalized }

func (s *scorer) Knows(word string) bool { return s.model.vocabulary.knows(word) }

func (s *scorer) Score(sentences []lm.Sentence, out *lm.Scores) error {
	w := s.workspaces.Get().(*workspace)
	defer s.workspaces.Put(w)
	out.Reset()
	out.Ends = w.read(sentences, s.order, out.Ends)
	if s.unbounded {
		w.separate()
	}
	s.answer(w)
	out.Words = slices.Grow(out.Words, len(w.asked))[:len(w.asked)]
	for i, ngram := range w.asked {
		out.Words[i] = w.answers[ngram]
	}
	return nil
}

// answer scores the batch's n-grams: P(w|h) = Σ mix[m] × Pₘ(w's output|h) × w's share of that output.
func (s *scorer) answer(w *workspace) {
	members, ngrams := len(s.evaluators), w.NGrams.Len()
	w.logProbs = slices.Grow(w.logProbs[:0], members*ngrams)[:members*ngrams]
	for m, evaluate := range s.evaluators {
		evaluate(w.logProbs[m*ngrams:][:ngrams], &w.batch)
	}
	w.answers = w.answers[:0]
	byMember := make([]float64, members)
	for i := range ngrams {
		logProb := w.logProbs[i]
		if members > 1 {
			for m := range byMember {
				byMember[m] = float64(w.logProbs[m*ngrams+i])
			}
			logProb = float32(lm.Mix(byMember, s.model.mix))
		}
		word := w.NGrams.Last(i)
		unknown := word == network.Outside || s.shortlistOnly && int(word) >= s.outputs
		w.answers = append(w.answers, lm.Word{LogProb: logProb + s.logShares[word], Unknown: unknown})
	}
}
