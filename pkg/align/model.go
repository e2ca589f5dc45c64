package align

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
)

var envelope = safetensors.Envelope{
	Format: "shortlist-align", Version: "1",
	Foreign: "not an alignment model; align-train makes one",
}

// A Model has the lexical probabilities and the jump weights of both directions. It is safe for concurrent use.
type Model struct {
	source, target vocabulary
	table          *table
	jumps          [2]jumpWeights // by Direction
	file           *mapped.File
}

// KnowsSource reports whether the source side of the training text had the word, with or without Moses' escapes.
func (m *Model) KnowsSource(word string) bool { return m.source.knows(word) }

// KnowsTarget is KnowsSource for the target side.
func (m *Model) KnowsTarget(word string) bool { return m.target.knows(word) }

// Write writes the model as a safetensors file.
func (m *Model) Write(w io.Writer) error {
	probabilities := mapped.View[float32](mapped.Bytes(m.table.probability))
	f := envelope.New()
	safetensors.Put(f, "source.words", []byte(strings.Join(m.source.words, "\n")))
	safetensors.Put(f, "target.words", []byte(strings.Join(m.target.words, "\n")))
	safetensors.Put(f, "table.offsets", m.table.offsets)
	safetensors.Put(f, "table.targets", m.table.targets)
	safetensors.Put(f, "table.probabilities", probabilities, len(m.table.targets), len(directions))
	safetensors.Put(f, "jumps", slices.Concat(m.jumps[Forward][:], m.jumps[Inverse][:]), len(directions), nearJumps+1)
	return f.Write(w)
}

// Open maps the file that [Model.Write] wrote. The file must not be written to until [Model.Close];
// renaming another over it is safe.
func Open(path string) (*Model, error) {
	m, file, err := mapped.OpenModel(path, Load)
	if err != nil {
		return nil, err
	}
	m.file = file
	return m, nil
}

// Close releases the file that [Open] mapped. The model and its aligners must not be used afterwards.
func (m *Model) Close() error { return m.file.Close() }

// Load returns the model in the bytes that [Model.Write] wrote. It shares their memory.
func Load(data []byte) (*Model, error) { return safetensors.Load(envelope, data, decode) }

func decode(f *safetensors.File) (*Model, error) {
	source, sourceErr := getVocabulary(f, "source.words")
	target, targetErr := getVocabulary(f, "target.words")
	offsets, _, offsetsErr := safetensors.Get[int64](f, "table.offsets", 1)
	targets, _, targetsErr := safetensors.Get[int32](f, "table.targets", 1)
	probability, _, probabilityErr := safetensors.Get[float32](f, "table.probabilities", 2)
	jumps, jumpsErr := getJumps(f)
	if err := cmp.Or(sourceErr, targetErr, offsetsErr, targetsErr, probabilityErr, jumpsErr); err != nil {
		return nil, err
	}
	if len(probability) != len(directions)*len(targets) || !within(probability, floor) {
		return nil, errors.New("its table does not have two probabilities in each slot")
	}
	m := &Model{source: source, target: target, jumps: jumps}
	m.table = &table{offsets, targets, mapped.View[[2]float32](mapped.Bytes(probability))}
	if !m.table.fits(len(source.words), len(target.words)) {
		return nil, errors.New("its table does not fit its words")
	}
	return m, nil
}

func getVocabulary(f *safetensors.File, name string) (vocabulary, error) {
	text, _, err := safetensors.Get[byte](f, name, 1)
	if err != nil {
		return vocabulary{}, err
	}
	words := strings.Split(string(text), "\n")
	if len(words) < len(corpus.Markers) {
		return vocabulary{}, fmt.Errorf("%s is too short", name)
	}
	return newVocabulary(words), nil
}

func getJumps(f *safetensors.File) (jumps [2]jumpWeights, err error) {
	weights, _, err := safetensors.Get[float32](f, "jumps", 2)
	if err != nil {
		return jumps, err
	}
	if len(weights) != len(jumps)*len(jumps[0]) {
		return jumps, errors.New("it has the wrong number of jumps")
	}
	for d := range jumps {
		jumps[d] = jumpWeights(weights[d*len(jumps[0]):])
		if !within(jumps[d][:], max(jumps[d].far(), leastJump)) {
			return jumps, errors.New("a jump's weight is out of range")
		}
	}
	return jumps, nil
}

// within reports whether all the probabilities are from least to 1.
func within(probabilities []float32, least float32) bool {
	return !slices.ContainsFunc(probabilities, func(p float32) bool { return !(least <= p && p <= 1) })
}

// fits reports whether every search in a table that was read ends, and stays inside it.
func (t *table) fits(sourceWords, targetWords int) bool {
	if len(t.offsets) != sourceWords+1 || !slices.IsSorted(t.offsets) {
		return false
	}
	if t.offsets[0] != noSlot+1 || t.offsets[sourceWords] != int64(len(t.targets)) {
		return false
	}
	for source := range sourceWords {
		_, row := t.row(uint32(source))
		if bits.OnesCount(uint(len(row))) != 1 || !slices.Contains(row, vacant) {
			return false
		}
	}
	isForeign := func(target int32) bool { return target != vacant && (target < 0 || int(target) >= targetWords) }
	return !slices.ContainsFunc(t.targets, isForeign)
}
