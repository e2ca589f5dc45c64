package ngram

import (
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

// A mass sums a model's probabilities over a set of words. With h' for the
// context h less its oldest word, and w over the set's words seen after h,
//
//	M(h) = Σ p(w|h) + backoff(h) × (M(h') − Σ p(w|h'))
//
// so a context costs as much as it has continuations, and only once.
type mass struct {
	model    *Model
	member   []bool            // by word id
	unigrams float64           // the mass after no context
	known    [][]atomic.Uint64 // each context's mass as bits, or 0 until it is needed
}

// Mass implements [lm.MassModel].
func (m *Model) Mass(words []string) lm.Model { return m.raw.Mass(words) }

func (p prepared) Mass(words []string) lm.Model {
	m, err := p.model.Listed()
	if err != nil {
		return failing{err}
	}
	s := &mass{model: m, member: make([]bool, len(m.trie.Vocab))}
	s.member[corpus.End] = true
	s.member[corpus.Unknown] = slices.Contains(words, corpus.Markers[corpus.Unknown])
	for _, word := range words {
		id := m.ids.ID(word)
		if id != vocab.Absent {
			s.member[id] = true
		}
	}
	for id, logProb := range m.trie.Levels[0].LogProb {
		if s.member[id] {
			s.unigrams += trie.Exp10(float64(logProb))
		}
	}
	for _, level := range m.trie.Levels {
		s.known = append(s.known, make([]atomic.Uint64, len(level.Backoff)))
	}
	return s
}

// failing stands for the mass of a model that cannot list its n-grams.
type failing struct{ err error }

func (f failing) Normalized() bool { return true }

func (f failing) Score([]lm.Sentence, *lm.Scores) error { return f.err }

func (s *mass) Normalized() bool { return true }

func (s *mass) Score(sentences []lm.Sentence, out *lm.Scores) error {
	s.model.score(sentences, out, s.fill)
	sum := lm.LogProb(out.Words)
	if math.IsNaN(sum) || math.IsInf(sum, 0) {
		return errors.New("the n-gram model gives a set of words a score that is not finite; is the model damaged?")
	}
	return nil
}

// fill scores each n-gram of b with the mass after its context.
func (s *mass) fill(b *batch) {
	b.lookUp(s.model.trie)
	c := make(trie.Context, len(b.nodes)-1)
	for g := 1; g < len(b.grams); g++ {
		for k := range c {
			c[k] = b.nodes[k][b.grams[g].previous]
		}
		b.logProbs[g] = math.Log10(s.after(c))
	}
}

// after returns the probability that the word after c is in the set.
func (s *mass) after(c trie.Context) float64 {
	for len(c) > 0 && c[len(c)-1] == trie.None {
		c = c[:len(c)-1]
	}
	if len(c) == 0 {
		return s.unigrams
	}
	t := s.model.trie
	k := len(c) - 1
	parent, shorter := c[k], c[:k]
	bits := s.known[k][parent].Load()
	if bits != 0 {
		return math.Float64frombits(bits)
	}
	level, children := &t.Levels[k], &t.Levels[k+1]
	seen := 0.0
	unseen := s.after(shorter)
	for i := level.Children[parent]; i < level.Children[parent+1]; i++ {
		word := children.Words[i]
		if s.member[word] {
			seen += trie.Exp10(float64(children.LogProb[i]))
			unseen -= trie.Exp10(t.LogProbAfter(shorter, word))
		}
	}
	total := seen + trie.Exp10(float64(level.Backoff[parent]))*max(unseen, 0)
	s.known[k][parent].Store(math.Float64bits(total))
	return total
}
