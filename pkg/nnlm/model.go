// Package nnlm trains and queries feed-forward neural language models. A network
// predicts a shortlist of frequent words, and has one more output for all the others.
package nnlm

import (
	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A Model is a vocabulary and one or more networks, whose probabilities are mixed.
type Model struct {
	vocabulary *vocabulary
	members    []member
	mix        []float64
	file       *mapped.File
}

// A Member describes one network of a model.
type Member struct {
	Order      int   `json:"order"`
	Projection int   `json:"projection"`
	Hidden     []int `json:"hidden"`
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
		member := n.design().describe()
		member.Mix = m.mix[i]
		member.SelfNormalized = n.logZ().Penalty > 0
		member.LogZMean, member.LogZSpread = n.logZ().Mean, n.logZ().Spread
		members[i] = member
	}
	return members
}

// Coverage returns the share of the training text's words that are in the shortlist.
func (m *Model) Coverage() float64 {
	return 1 - sum(m.vocabulary.counts[m.outputs():])/sum(m.vocabulary.counts)
}

func (m *Model) outputs() int { return outputsOf(m.members[0].design()) }

func outputsOf(d design) int { return network.FirstWord + d.describe().Shortlist }
