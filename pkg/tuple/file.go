package tuple

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
	"github.com/shortlist-mt/shortlist/pkg/tagger"
)

var envelope = safetensors.Envelope{
	Format: "shortlist-tuple", Version: "1",
	Foreign: "not a translation model; tuple-train makes one",
}

// arrays names the model's arrays of int32 in its file.
func (m *Model) arrays() map[string]*[]int32 {
	return map[string]*[]int32{
		"sources.labels": &m.sources.labels, "sources.children": &m.sources.children, "sources.items": &m.sources.items,
		"targets.offsets": &m.targets.offsets, "targets.words": &m.targets.values,
		"links.offsets": &m.links.offsets, "lm.words": &m.lmWords,
		"patterns.labels": &m.patterns.tags.labels, "patterns.children": &m.patterns.tags.children,
		"patterns.items": &m.patterns.tags.items,
	}
}

// Write writes the model as a safetensors file.
func (m *Model) Write(w io.Writer) error {
	f := envelope.New()
	for name, values := range m.arrays() {
		safetensors.Put(f, name, *values)
	}
	safetensors.Put(f, "source.vocabulary", []byte(strings.Join(m.sourceWords, "\n")))
	safetensors.Put(f, "target.vocabulary", []byte(strings.Join(m.targetWords, "\n")))
	safetensors.Put(f, "links.pairs", m.links.values)
	safetensors.Put(f, "scores", m.scores)
	safetensors.Put(f, "patterns.orders", m.patterns.orders)
	safetensors.Put(f, "patterns.probabilities", m.patterns.probabilities)
	if err := errors.Join(embed(f, "lm", m.tupleLM.WriteBinary), embed(f, "tagger", m.tagger.Write)); err != nil {
		return err
	}
	return f.Write(w)
}

// embed stores another model's file after its length, as 64-bit numbers, which keeps it aligned for mapping.
func embed(f *safetensors.File, name string, write func(io.Writer) error) error {
	var file bytes.Buffer
	if err := write(&file); err != nil {
		return err
	}
	words := make([]int64, 1+(file.Len()+7)/8)
	words[0] = int64(file.Len())
	copy(mapped.Bytes(words[1:]), file.Bytes())
	safetensors.Put(f, name, words)
	return nil
}

// Open maps the file that [Model.Write] wrote.
func Open(path string) (*Model, error) {
	m, file, err := mapped.OpenModel(path, load)
	if err != nil {
		return nil, err
	}
	m.file = file
	return m, nil
}

// Close releases the file that [Open] mapped. The model and its decoders must not be used afterwards.
func (m *Model) Close() error { return m.file.Close() }

func load(data []byte) (*Model, error) { return safetensors.Load(envelope, data, decode) }

func decode(f *safetensors.File) (m *Model, err error) {
	m = new(Model)
	for name, values := range m.arrays() {
		*values = get[int32](f, name, &err)
	}
	m.sourceWords = strings.Split(string(get[byte](f, "source.vocabulary", &err)), "\n")
	m.targetWords = strings.Split(string(get[byte](f, "target.vocabulary", &err)), "\n")
	m.links.values = get[byte](f, "links.pairs", &err)
	m.scores = get[float32](f, "scores", &err)
	m.patterns.orders = get[int64](f, "patterns.orders", &err)
	m.patterns.probabilities = get[float32](f, "patterns.probabilities", &err)
	lmFile, taggerFile := embedded(get[int64](f, "lm", &err)), embedded(get[int64](f, "tagger", &err))
	if err != nil {
		return nil, err
	}
	if m.tupleLM, err = ngram.Load(lmFile); err != nil {
		return nil, err
	}
	if m.tagger, err = tagger.Load(taggerFile); err != nil {
		return nil, err
	}
	if !m.consistent() {
		return nil, errors.New("its tables do not fit each other")
	}
	m.index()
	return m, nil
}

// get returns a vector of the file, or leaves an error in failure.
func get[T safetensors.Element](f *safetensors.File, name string, failure *error) []T {
	values, _, err := safetensors.Get[T](f, name, 1)
	if err != nil {
		*failure = err
	}
	return values
}

func embedded(words []int64) []byte {
	if len(words) == 0 || words[0] < 0 || words[0] > int64(8*(len(words)-1)) {
		return nil
	}
	return mapped.Bytes(words[1:])[:words[0]]
}

// consistent reports whether decoding will stay within the arrays, and give finite scores.
func (m *Model) consistent() bool {
	tuples, p := len(m.lmWords), &m.patterns
	within := func(values []int32, limit int) bool {
		return len(values) == 0 || slices.Min(values) >= 0 && int(slices.Max(values)) < limit
	}
	between := func(values []float32, low, high float32) bool {
		return len(values) == 0 || slices.Min(values) >= low && slices.Max(values) <= high // false for NaN
	}
	return tuples > 0 && m.sources.fits(tuples-1) && m.targets.fits(tuples) && m.links.fits(tuples) &&
		within(m.targets.values, len(m.targetWords)) && within(m.lmWords, m.tupleLM.Words()) &&
		len(m.scores) == tuples*stored && between(m.scores, -1e6, 1e6) &&
		p.tags.fits(len(p.orders)) && len(p.probabilities) == len(p.orders) && between(p.probabilities, 1e-30, 1)
}
