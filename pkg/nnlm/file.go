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
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

const modelFormat, modelVersion = "shortlist-nnlm", "1"

// Write writes the model as a safetensors file.
func (m *Model) Write(w io.Writer) error {
	return m.tensors(map[string]string{"format": modelFormat, "version": modelVersion}).Write(w)
}

func (m *Model) tensors(metadata map[string]string) *safetensors.File {
	f := safetensors.New(metadata)
	m.vocabulary.put(f)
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
	errForeign := errors.New("not a network model; nnlm-train makes one, and n-gram models are for ngram-score")
	f, err := safetensors.Parse(data)
	switch {
	case errors.Is(err, safetensors.ErrForeign):
		return nil, errForeign
	case err != nil:
		return nil, damaged(err)
	case f.Metadata["format"] == checkpointFormat:
		return nil, errors.New("this is a checkpoint, not a model; finish it with nnlm-train --resume")
	case f.Metadata["format"] != modelFormat:
		return nil, errForeign
	case f.Metadata["version"] != modelVersion:
		return nil, fmt.Errorf("the model is in format %q, and this program reads format %s; use a newer Shortlist",
			f.Metadata["version"], modelVersion)
	}
	if err := f.Verify(); err != nil {
		return nil, damaged(err)
	}
	m, err := decode(f)
	if err != nil {
		return nil, damaged(err)
	}
	return m, nil
}

func damaged(cause error) error {
	return fmt.Errorf("the model is damaged: %w; copy or train it again", cause)
}

func decode(f *safetensors.File) (*Model, error) {
	vocabulary, err := getVocabulary(f)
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
	m := &Model{vocabulary: vocabulary, members: members, mix: mix}
	for _, member := range m.Members() {
		inputs, outputs := network.FirstWord+member.InputWords, network.FirstWord+member.Shortlist
		if outputs != m.outputs() || inputs > len(vocabulary.words) {
			return nil, errors.New("its networks do not fit its vocabulary")
		}
	}
	return m, nil
}
