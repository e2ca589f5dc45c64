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

const (
	Exact Normalizer = "exact" // summed in float32
	Int8  Normalizer = "int8"  // summed in 8 bits; the word's own output stays in float32
	None  Normalizer = "none"  // taken to be constant, for self-normalised models
)

var normalizers = map[Normalizer]network.Normalizer{Exact: network.Exact, Int8: network.Int8, None: network.None}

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
	if normalizers[cmp.Or(o.Normalizer, Exact)] == nil {
		return nil, fmt.Errorf("the normalizer must be exact, int8 or none, not %q", o.Normalizer)
	}
	if err := kernel.Check(); err != nil {
		return nil, err
	}
	s := m.newScorer(cmp.Or(o.Normalizer, Exact), o.Backoff != nil)
	if o.Backoff != nil {
		return newBackoffScorer(s, o.Backoff), nil
	}
	return s, nil
}

type scorer struct {
	model      *Model
	evaluators []*network.Evaluator
	order      int // the highest
	logShares  []float32
	normalized bool
	// shortlistOnly leaves the other words to a back-off model, and marks them unknown.
	shortlistOnly bool
	workspaces    sync.Pool
}

// A workspace is the memory of one call to Score.
type workspace struct {
	encoder  vocab.Encoder
	padded   []int32 // a sentence between boundaries
	batch    network.Batch
	asked    []int32   // each word's n-gram in the batch
	logProbs []float32 // [member][n-gram]
	answers  []lm.Word // [n-gram]
}

func (m *Model) newScorer(normalizer Normalizer, shortlistOnly bool) *scorer {
	s := &scorer{model: m, logShares: m.vocabulary.logShares(m.outputs()), normalized: normalizer != None, shortlistOnly: shortlistOnly}
	s.evaluators = make([]*network.Evaluator, len(m.members))
	parallel.For(len(m.members), func(i int) {
		s.evaluators[i] = network.NewEvaluator(m.members[i], normalizers[normalizer], shortlistOnly)
	})
	for _, n := range m.members {
		s.order = max(s.order, n.Shape().Order)
	}
	s.workspaces.New = func() any {
		return &workspace{encoder: vocab.Encoder{IDs: m.vocabulary.ids, Unknown: network.Outside}}
	}
	return s
}

func (s *scorer) Normalized() bool { return s.normalized }

func (s *scorer) Knows(word string) bool { return s.model.vocabulary.knows(word) }

func (s *scorer) Score(sentences []lm.Sentence, out *lm.Scores) error {
	w := s.workspaces.Get().(*workspace)
	defer s.workspaces.Put(w)
	out.Reset()
	out.Ends = s.ask(w, sentences, out.Ends)
	s.answer(w)
	out.Words = slices.Grow(out.Words, len(w.asked))[:len(w.asked)]
	for i, ngram := range w.asked {
		out.Words[i] = w.answers[ngram]
	}
	return nil
}

// ask gathers the distinct n-grams, and appends where each sentence ends. Those
// in the stretches that a sentence shares with the one before need no look-up.
func (s *scorer) ask(w *workspace, sentences []lm.Sentence, ends []int) []int {
	w.encoder.Reset()
	w.batch.Reset(s.order)
	w.asked, w.padded = w.asked[:0], w.padded[:0]
	context, lastStart := s.order-1, 0
	for range context {
		w.padded = append(w.padded, network.Boundary)
	}
	for _, sentence := range sentences {
		ids, head, tail := w.encoder.Encode(sentence.Text)
		w.padded = append(append(w.padded[:context], ids...), network.Boundary)
		start, shared := len(w.asked), max(tail+1-context, 0)
		w.asked = append(w.asked, w.asked[lastStart:lastStart+head]...)
		for at := head; at < len(ids)+1-shared; at++ {
			w.asked = append(w.asked, w.batch.NGrams.Add(w.padded[at:at+s.order]))
		}
		w.asked = append(w.asked, w.asked[start-shared:start]...)
		lastStart, ends = start, append(ends, len(w.asked))
	}
	return ends
}

// answer scores the distinct n-grams.
func (s *scorer) answer(w *workspace) {
	w.logProbs, w.answers = w.logProbs[:0], w.answers[:0]
	for _, e := range s.evaluators {
		w.logProbs = e.Score(w.logProbs, &w.batch)
	}
	count, outputs := w.batch.NGrams.Len(), s.model.outputs()
	members := make([]float64, len(s.evaluators))
	for i := range count {
		logProb, word := w.logProbs[i], w.batch.NGrams.At(i)[s.order-1]
		if len(members) > 1 {
			for m := range members {
				members[m] = float64(w.logProbs[m*count+i])
			}
			logProb = float32(lm.Mix(members, s.model.mix))
		}
		unknown := word == network.Outside || s.shortlistOnly && int(word) >= outputs
		w.answers = append(w.answers, lm.Word{LogProb: logProb + s.logShares[word], Unknown: unknown})
	}
}
