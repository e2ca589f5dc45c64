package nnlm

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

var envelope = safetensors.Envelope{
	Format: "shortlist-nnlm", Version: "2", Earlier: []string{"1"},
	Foreign: "not a network model; nnlm-train makes one, and n-gram models are for ngram-score",
	Relatives: map[string]string{
		checkpointFormat: "this is a checkpoint, not a model; finish it with nnlm-train --resume",
	},
}

const sourcePrefix = "source."

// Write writes the model as a safetensors file.
func (m *Model) Write(w io.Writer) error {
	return m.tensors(envelope.New().Metadata).Write(w)
}

func (m *Model) tensors(metadata map[string]string) *safetensors.File {
	f := safetensors.New(metadata)
	if m.Reading() != (lm.Reading{}) {
		f.Metadata["reading"] = m.Reading().String()
	}
	m.vocabulary.put(f, "")
	if m.source != nil {
		m.source.put(f, sourcePrefix)
	}
	safetensors.Put(f, "mix", m.mix)
	putMembers(f, m.members)
	return f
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
	m, file, err := mapped.OpenModel(path, load)
	if err != nil {
		return nil, err
	}
	m.file = file
	return m, nil
}

// Close releases the file that [Open] mapped. The model, its scorers and any
// model that it was joined into must not be used afterwards.
func (m *Model) Close() error { return m.file.Close() }

func load(data []byte) (*Model, error) { return safetensors.Load(envelope, data, decode) }

func decode(f *safetensors.File) (*Model, error) {
	reading, err := lm.ParseReading(f.Metadata["reading"])
	if err != nil {
		return nil, err
	}
	reader, err := lm.NewReader(reading)
	if err != nil {
		return nil, err
	}
	vocabulary, err := getVocabulary(f, "")
	if err != nil {
		return nil, err
	}
	members, err := getMembers(f)
	if err != nil {
		return nil, err
	}
	mix, _, err := safetensors.Get[float64](f, "mix", 1)
	if err != nil {
		return nil, err
	}
	sumsToOne := math.Abs(floats.Sum(mix)-1) < 1e-6
	if len(mix) != len(members) || !sumsToOne || slices.Min(mix) < 0 {
		return nil, errors.New("its mixing weights do not fit its networks")
	}
	m := &Model{vocabulary: vocabulary, members: members, mix: mix, reader: reader}
	if slices.ContainsFunc(members, isJoint) {
		m.source, err = getVocabulary(f, sourcePrefix)
		if err != nil {
			return nil, err
		}
	}
	for _, n := range members {
		s := n.Shape()
		if s.Outputs != m.outputs() || s.Inputs > len(vocabulary.words) {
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
	for network.Has(f, memberName(len(members))) {
		n, err := network.Get(f, memberName(len(members)))
		if err != nil {
			return nil, err
		}
		members = append(members, n)
	}
	return members, nil
}
