// Package ngram trains, reads, writes and queries back-off n-gram language models.
package ngram

import (
	"bytes"
	"fmt"
	"io"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/arpa"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/kenlm"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

// A Model is a back-off n-gram model. It is an [lm.MassModel], which takes text by its [Model.Reading].
type Model struct {
	trie     *trie.Trie // with no levels, if there is foreign
	foreign  *foreign
	order    int
	ids      *vocab.Table // the words seen in training
	reader   *lm.Reader
	raw      lm.MassModel // the trie behind the preparation of its text
	warnings []string
	file     *mapped.File
}

var _ lm.MassModel = (*Model)(nil)

func newModel(t *trie.Trie, warnings []string) (*Model, error) {
	reading, err := lm.ParseReading(t.Reading)
	if err != nil {
		return nil, err
	}
	reader, err := lm.NewReader(reading)
	if err != nil {
		return nil, err
	}
	m := &Model{trie: t, order: len(t.Levels), reader: reader, warnings: warnings}
	m.ids = vocab.TableOf(t.Vocab, len(corpus.Markers))
	// A literal <unk> is an ordinary word if the training text had it. A model
	// of unigrams cannot tell.
	if m.order == 1 || m.order > 1 && t.Levels[0].Children[corpus.Unknown+1] > 0 {
		m.ids.Add(t.Vocab[corpus.Unknown], corpus.Unknown)
	}
	m.raw = reader.Wrap(prepared{m}).(lm.MassModel)
	return m, nil
}

// prepared is a model that takes text as it stands in the trie.
type prepared struct{ model *Model }

func (p prepared) Normalized() bool { return true }

func (p prepared) Knows(word string) bool { return p.model.ids.ID(word) != vocab.Absent }

// Open reads an ARPA file, plain or compressed, or maps a binary one: ours or KenLM's.
func Open(path string) (*Model, error) {
	file, err := mapped.Open(path)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(file.Data, []byte(trie.Magic)) && !isKenLM(file.Data) {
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
	return newModel(t, warnings)
}

func isKenLM(data []byte) bool { return bytes.HasPrefix(data, []byte(kenlm.Magic)) }

// Load returns the model that [Model.WriteBinary] wrote. It does not copy data,
// which should start at a multiple of four bytes and must not change.
func Load(data []byte) (*Model, error) {
	if isKenLM(data) {
		return loadKenLM(data)
	}
	t, err := trie.Load(data)
	if err != nil {
		return nil, err
	}
	return newModel(t, nil)
}

// Knows implements [lm.Vocabulary].
func (m *Model) Knows(word string) bool { return m.raw.(lm.Vocabulary).Knows(word) }

// Reading returns how the model prepares a text, and in which direction it reads.
func (m *Model) Reading() lm.Reading { return m.reader.Reading() }

// Close releases the file that Open mapped. The model must not be used afterwards.
func (m *Model) Close() error { return m.file.Close() }

// WriteARPA writes the model as ARPA text, which reads back as the same model.
func (m *Model) WriteARPA(w io.Writer) error {
	if err := FitsARPA(m.Reading()); err != nil {
		return err
	}
	listed, err := m.Listed()
	if err != nil {
		return err
	}
	return arpa.Write(w, listed.trie)
}

// FitsARPA returns an error if a model that reads so would lose something as ARPA text.
func FitsARPA(reading lm.Reading) error {
	if reading.String() == "" {
		return nil
	}
	return fmt.Errorf("the model must remember %s, for which ARPA has no place; "+
		"write it in binary form, as with -o ngram.model", reading)
}

// WriteBinary writes the model in the form that needs no parsing. One of KenLM's stays as it is, unless it is Listed first.
func (m *Model) WriteBinary(w io.Writer) error {
	if m.foreign != nil {
		return mapped.WriteParts(w, m.foreign.Data)
	}
	return m.trie.WriteBinary(w)
}

// Warnings returns what a user should hear about the model's file or training.
func (m *Model) Warnings() []string { return m.warnings }
