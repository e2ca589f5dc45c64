package nnlm

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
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
	normalizer := cmp.Or(o.Normalizer, Exact)
	if normalizers[normalizer] == nil {
		return nil, fmt.Errorf("the normalizer must be exact, int8 or none, not %q", o.Normalizer)
	}
	if err := kernel.Check(); err != nil {
		return nil, err
	}
	s := m.newScorer(normalizer, o.Backoff != nil)
	if o.Backoff == nil {
		return m.reader.Wrap(s), nil
	}
	if err := m.Reading().Match(lm.ReadingOf(o.Backoff)); err != nil {
		return nil, fmt.Errorf("%w; train the back-off model with the network's flags", err)
	}
	return newBackoffScorer(s, o.Backoff), nil
}

// A scorer takes text that is prepared already.
type scorer struct {
	model         *Model
	evaluators    []*network.Evaluator
	order, window int  // the highest
	recurrent     bool // some member is
	outputs       int
	logShares     []float32
	normalized    bool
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
		evaluators:    make([]*network.Evaluator, len(m.members)),
		order:         network.MinOrder,
		outputs:       m.outputs(),
		logShares:     m.vocabulary.logShares(m.outputs()),
		normalized:    normalizer != None,
		shortlistOnly: shortlistOnly,
	}
	parallel.For(len(m.members), func(i int) {
		s.evaluators[i] = network.NewEvaluator(m.members[i], normalizers[normalizer], shortlistOnly)
	})
	for _, member := range m.Members() {
		s.order = max(s.order, member.Order)
		s.window = max(s.window, member.Window)
		s.recurrent = s.recurrent || member.Recurrent
	}
	s.workspaces.New = func() any {
		w := new(workspace)
		w.encoder = vocab.Encoder{IDs: m.vocabulary.ids, Unknown: network.Outside}
		if m.source != nil {
			w.sourceEncoder = vocab.Encoder{IDs: m.source.ids, Unknown: network.Outside}
		}
		return w
	}
	return s
}

func (s *scorer) Normalized() bool { return s.normalized }

func (s *scorer) ReadsSource() bool { return s.window > 0 }

func (s *scorer) Knows(word string) bool { return s.model.vocabulary.knows(word) }

func (s *scorer) Score(sentences []lm.Sentence, out *lm.Scores) error {
	w := s.workspaces.Get().(*workspace)
	defer s.workspaces.Put(w)
	if s.window == 0 {
		w.read(sentences, s.order)
	} else if err := w.readLinked(sentences, s.order, s.window); err != nil {
		return err
	}
	if s.recurrent {
		w.separate()
	}
	s.answer(w)
	out.Reset()
	out.Ends = append(out.Ends, w.Ends...)
	out.Words = slices.Grow(out.Words, len(w.asked))[:len(w.asked)]
	for i, ngram := range w.asked {
		out.Words[i] = w.answers[ngram]
	}
	return nil
}

// answer scores the batch's n-grams: P(w|h) = Σ mix[m] × Pₘ(w's output|h) × w's share of that output.
func (s *scorer) answer(w *workspace) {
	members, ngrams := len(s.evaluators), w.NGrams.Len()
	w.logProbs = buffer.Resized(w.logProbs, members*ngrams)
	for m, evaluator := range s.evaluators {
		evaluator.Score(w.logProbs[m*ngrams:][:ngrams], &w.Batch)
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
		if s.normalized {
			logProb = min(logProb, 0) // an 8-bit sum can take a certain word past 1
		}
		word := w.NGrams.Last(i)
		unknown := word == network.Outside || s.shortlistOnly && int(word) >= s.outputs
		w.answers = append(w.answers, lm.Word{LogProb: logProb + s.logShares[word], Unknown: unknown})
	}
}
