// Package nnlm trains and queries neural language models: feed-forward or recurrent, and aware of the
// source or not. A network predicts a shortlist of frequent words, and has one more output for all the others.
package nnlm

import (
	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A Model is a vocabulary and one or more networks, whose probabilities are mixed.
type Model struct {
	vocabulary *vocabulary
	source     *vocabulary // nil unless some network is joint
	members    []*network.Network
	mix        []float64
	reader     *lm.Reader
	file       *mapped.File
}

// A Member describes one network of a model.
type Member struct {
	Order      int   `json:"order"` // 0 for a recurrent network
	Projection int   `json:"projection"`
	Hidden     []int `json:"hidden"`
	Recurrent  bool  `json:"recurrent"`
	Window     int   `json:"window"`      // of source words; 0 unless the network is joint
	Shortlist  int   `json:"shortlist"`   // words with an output of their own
	InputWords int   `json:"input_words"` // words with a projection of their own
	Weights    int   `json:"weights"`     // and biases, without the projection table

	Mix float64 `json:"mix"` // its share of the mixture

	// The log of the softmax's denominator, on the validation text.
	SelfNormalized bool    `json:"self_normalized"`
	LogZMean       float64 `json:"logz_mean"`
	LogZSpread     float64 `json:"logz_spread"` // standard deviation
}

// Members describes the model's networks.
func (m *Model) Members() []Member {
	members := make([]Member, len(m.members))
	for i, n := range m.members {
		member := describe(n.Shape())
		member.Mix = m.mix[i]
		member.SelfNormalized = n.LogZ.Penalty > 0
		member.LogZMean, member.LogZSpread = n.LogZ.Mean, n.LogZ.Spread
		members[i] = member
	}
	return members
}

func describe(s network.Shape) Member {
	m := Member{
		Order: s.Order, Projection: s.Projection, Hidden: s.Hidden, Recurrent: s.Recurrent, Window: s.Window,
		Shortlist: s.Outputs - network.FirstWord, InputWords: s.Inputs - network.FirstWord, Weights: s.Weights(),
	}
	if s.Recurrent {
		m.Order = 0
	}
	return m
}

// Reading says how the model takes its text.
func (m *Model) Reading() lm.Reading { return m.reader.Reading() }

// Coverage returns the share of the training text's words that are in the shortlist.
func (m *Model) Coverage() float64 {
	return 1 - sum(m.vocabulary.counts[m.outputs():])/sum(m.vocabulary.counts)
}

func (m *Model) outputs() int { return len(m.members[0].Output().Bias) }

// with returns a model of m's words and other networks, which are yet to be mixed if there are several.
func (m *Model) with(members ...*network.Network) *Model {
	return &Model{vocabulary: m.vocabulary, source: m.source, reader: m.reader, members: members, mix: []float64{1}}
}
