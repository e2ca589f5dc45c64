package nnlm

import (
	"cmp"
	"sync"

	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A backoffScorer is Schwenk's combination of a network with an n-gram model:
//
//	P(w|h) = Pnet(w|h) × Pngram(shortlist|h)   for w in the shortlist
//	P(w|h) = Pngram(w|h)                       otherwise
type backoffScorer struct {
	*scorer
	network, ngram, mass lm.Model // each prepares the text for itself
	scratch              sync.Pool
}

type backoffScores struct{ ngram, mass lm.Scores }

func newBackoffScorer(s *scorer, ngram lm.MassModel) *backoffScorer {
	shortlist := s.model.vocabulary.words[network.FirstWord:s.outputs]
	b := &backoffScorer{scorer: s, network: s.model.reader.Wrap(s), ngram: ngram, mass: ngram.Mass(shortlist)}
	b.scratch.New = func() any { return new(backoffScores) }
	return b
}

func (b *backoffScorer) Normalized() bool { return b.network.Normalized() && b.ngram.Normalized() }

func (b *backoffScorer) Knows(word string) bool { return b.network.(lm.Vocabulary).Knows(word) }

func (b *backoffScorer) Reading() lm.Reading { return b.model.Reading() }

func (b *backoffScorer) Score(sentences []lm.Sentence, out *lm.Scores) error {
	s := b.scratch.Get().(*backoffScores)
	defer b.scratch.Put(s)
	err := cmp.Or(b.network.Score(sentences, out), b.ngram.Score(sentences, &s.ngram), b.mass.Score(sentences, &s.mass))
	if err != nil {
		return err
	}
	for i := range out.Words {
		word := &out.Words[i]
		if word.Unknown {
			*word = s.ngram.Words[i]
		} else {
			word.LogProb += s.mass.Words[i].LogProb
		}
	}
	return nil
}
