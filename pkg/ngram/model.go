// Package ngram trains, reads, writes and queries back-off n-gram language models.
package ngram

import (
	"bytes"
	"io"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/arpa"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

// A Model is a back-off n-gram model. It is an [lm.MassModel].
type Model struct {
	trie     *trie.Trie
	ids      *vocab.Table // the words seen in training
	warnings []string
	file     *mapped.File
}

var _ lm.MassModel = (*Model)(nil)

func newModel(t *trie.Trie, warnings []string) *Model {
	m := &Model{trie: t, warnings: warnings, ids: vocab.TableOf(t.Vocab, len(corpus.Markers))}
	// A literal <unk> is an ordinary word if the training text had it. A model
	// of unigrams cannot tell.
	children := t.Levels[0].Children
	if children == nil || children[corpus.Unknown+1] > 0 {
		m.ids.Add(t.Vocab[corpus.Unknown], corpus.Unknown)
	}
	return m
}

// Open reads an ARPA file, plain or compressed, or maps a binary one.
func Open(path string) (*Model, error) {
	file, err := mapped.Open(path)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(file.Data, []byte(trie.Magic)) {
		defer file.Close()
		return readARPA(bytes.NewReader(file.Data), path)
	}
	m, err := Load(file.Data)
	if err != nil {
		file.Close()
		return nil, textio.FileError(path, err)
	}
	m.file = file
	return m, nil
}

func readARPA(in io.Reader, name string) (*Model, error) {
	t, warnings, err := arpa.Read(textio.NewReader(in, name))
	if err != nil {
		return nil, err
	}
	return newModel(t, warnings), nil
}

// Load returns the model that [Model.WriteBinary] wrote. It does not copy data,
// which should start at a multiple of four bytes and must not change.
func Load(data []byte) (*Model, error) {
	t, err := trie.Load(data)
	if err != nil {
		return nil, err
	}
	return newModel(t, nil), nil
}

// Knows implements [lm.Vocabulary].
func (m *Model) Knows(word string) bool { return m.ids.ID(word) != vocab.Absent }

// Close releases the file that Open mapped. The model must not be used afterwards.
func (m *Model) Close() error { return m.file.Close() }

// WriteARPA writes the model as ARPA text, which reads back as the same model.
func (m *Model) WriteARPA(w io.Writer) error { return arpa.Write(w, m.trie) }

// WriteBinary writes the model in the form that needs no parsing.
func (m *Model) WriteBinary(w io.Writer) error { return m.trie.WriteBinary(w) }

// Warnings returns what a user should hear about the model's file or training.
func (m *Model) Warnings() []string { return m.warnings }
