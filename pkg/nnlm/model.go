// Package nnlm trains and queries feed-forward neural language models. A network
// predicts a shortlist of frequent words, and has one more output for all the others.
package nnlm

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

const modelFormat, modelVersion = "shortlist-nnlm", "1"

// A Model is a vocabulary and one or more networks, whose probabilities are mixed.
type Model struct {
	vocabulary *vocabulary
	members    []*network.Network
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
	var members []Member
	for i, n := range m.members {
		s := n.Shape()
		members = append(members, Member{
			Order: s.Order, Projection: s.Projection, Hidden: s.Hidden, Weights: s.Weights(), Mix: m.mix[i],
			Shortlist: s.Outputs - network.FirstWord, InputWords: s.Inputs - network.FirstWord,
			SelfNormalized: n.LogZ.Penalty > 0, LogZMean: n.LogZ.Mean, LogZSpread: n.LogZ.Spread,
		})
	}
	return members
}

// Coverage returns the share of the training text's words that are in the shortlist.
func (m *Model) Coverage() float64 {
	return 1 - sum(m.vocabulary.counts[m.outputs():])/sum(m.vocabulary.counts)
}

func (m *Model) outputs() int { return len(m.members[0].Output().Bias) }

// Write writes the model as a safetensors file.
func (m *Model) Write(w io.Writer) error {
	f := safetensors.New(map[string]string{"format": modelFormat, "version": modelVersion})
	m.vocabulary.put(f)
	safetensors.Put(f, "mix", m.mix)
	putMembers(f, m.members)
	return f.Write(w)
}

// clone returns a model that shares no memory with m.
func (m *Model) clone() (*Model, error) {
	var file bytes.Buffer
	if err := m.Write(&file); err != nil {
		return nil, err
	}
	return load(file.Bytes())
}

// Open maps the file that [Model.Write] wrote. The file must not be written to
// until [Model.Close]; renaming another over it is safe.
func Open(path string) (*Model, error) {
	file, err := mapped.Open(path)
	if err != nil {
		return nil, err
	}
	m, err := load(file.Data)
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	m.file = file
	return m, nil
}

// Close releases the file that [Open] mapped. The model, its scorers and any
// model that it was joined into must not be used afterwards.
func (m *Model) Close() error { return m.file.Close() }

func load(data []byte) (*Model, error) {
	f, err := safetensors.Parse(data)
	switch {
	case err == nil && f.Metadata["format"] == checkpointFormat:
		return nil, errors.New("this is a checkpoint, not a model; finish it with nnlm-train --resume")
	case errors.Is(err, safetensors.ErrForeign) || err == nil && f.Metadata["format"] != modelFormat:
		return nil, errors.New("not a network model; nnlm-train makes one, and n-gram models are for ngram-score")
	case err == nil && f.Metadata["version"] != modelVersion:
		return nil, fmt.Errorf("the model is in format %q, and this program reads format %s; use a newer Shortlist", f.Metadata["version"], modelVersion)
	case err == nil:
		err = f.Verify()
	}
	var m *Model
	if err == nil {
		m, err = decode(f)
	}
	if err != nil {
		return nil, fmt.Errorf("the model is damaged: %w; copy or train it again", err)
	}
	return m, nil
}

func decode(f *safetensors.File) (m *Model, err error) {
	m = new(Model)
	if m.vocabulary, err = getVocabulary(f); err != nil {
		return nil, err
	}
	if m.members, err = getMembers(f); err != nil {
		return nil, err
	}
	if m.mix, _, err = safetensors.Get[float64](f, "mix", 1); err != nil {
		return nil, err
	}
	total := 0.0
	for _, weight := range m.mix {
		total += math.Abs(weight)
	}
	if len(m.mix) != len(m.members) || !(math.Abs(total-1) < 1e-6) || slices.Min(m.mix) < 0 {
		return nil, errors.New("its mixing weights do not fit its networks")
	}
	for _, n := range m.members {
		if s := n.Shape(); s.Outputs != m.outputs() || s.Inputs > len(m.vocabulary.words) {
			return nil, errors.New("its networks do not fit its vocabulary")
		}
	}
	return m, nil
}

func memberName(i int) string { return fmt.Sprintf("member.%d", i) }

func putMembers(f *safetensors.File, members []*network.Network) {
	for i, n := range members {
		n.Put(f, memberName(i))
	}
}

func getMembers(f *safetensors.File) (members []*network.Network, err error) {
	for i := 0; network.Has(f, memberName(i)); i++ {
		n, err := network.Get(f, memberName(i))
		if err != nil {
			return nil, err
		}
		members = append(members, n)
	}
	return members, nil
}
