package tagger

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

var envelope = safetensors.Envelope{
	Format: "shortlist-tagger", Version: "1",
	Foreign: "not a tagger's model; pos-train makes one",
}

const (
	classesMethod = "classes"
	linearMethod  = "linear"
)

// Write writes the model as a safetensors file.
func (m *Model) Write(w io.Writer) error {
	f := envelope.New()
	safetensors.Put(f, "tags", []byte(strings.Join(m.tags, " ")))
	m.method.put(f)
	return f.Write(w)
}

// Open maps the file that [Model.Write] wrote. The file must not be written to
// until [Model.Close]; renaming another over it is safe.
func Open(path string) (*Model, error) {
	m, file, err := mapped.OpenModel(path, Load)
	if err != nil {
		return nil, err
	}
	m.file = file
	return m, nil
}

// Close releases the file that [Open] mapped. The model must not be used afterwards.
func (m *Model) Close() error { return m.file.Close() }

// Load returns the model that [Model.Write] wrote. The model goes on using data, which must not change.
func Load(data []byte) (*Model, error) { return safetensors.Load(envelope, data, getModel) }

func getModel(f *safetensors.File) (*Model, error) {
	names, _, err := safetensors.Get[byte](f, "tags", 1)
	if err != nil {
		return nil, err
	}
	m := &Model{tags: textio.AppendWords(nil, string(names))}
	if len(m.tags) == 0 || !utf8.Valid(names) {
		return nil, errors.New("it has no readable tags")
	}
	switch f.Metadata["method"] {
	case classesMethod:
		m.method, err = getWordClasses(f, len(m.tags))
	case linearMethod:
		m.method, err = getLinear(f, len(m.tags))
	default:
		err = fmt.Errorf("its method is %q", f.Metadata["method"])
	}
	return m, err
}

func (c *wordClasses) put(f *safetensors.File) {
	f.Metadata["method"] = classesMethod
	putIndex(f, "words", c.words)
	putIndex(f, "endings", c.endings)
}

func getWordClasses(f *safetensors.File, classes int) (*wordClasses, error) {
	isClass := func(value uint64) bool { return value <= uint64(classes) }
	words, err := getIndex(f, "words", isClass)
	if err != nil {
		return nil, err
	}
	endings, err := getIndex(f, "endings", isClass)
	return &wordClasses{words, endings}, err
}

func (l *linear) put(f *safetensors.File) {
	f.Metadata["method"] = linearMethod
	putIndex(f, "lexicon", index(l.lexicon))
	putIndex(f, "features", l.features)
	safetensors.Put(f, "weights", mapped.View[int32](mapped.Bytes(l.weights)))
}

func getLinear(f *safetensors.File, tags int) (*linear, error) {
	if tags > MaxTags {
		return nil, fmt.Errorf("it has %d tags", tags)
	}
	weights, _, err := safetensors.Get[int32](f, "weights", 1)
	if err != nil {
		return nil, err
	}
	words, err := getIndex(f, "lexicon", func(e uint64) bool { return entry(e).certainTag() < tags })
	if err != nil {
		return nil, err
	}
	features, err := getIndex(f, "features", func(span uint64) bool {
		start, end := span>>32, span&math.MaxUint32
		return start <= end && end <= uint64(len(weights))
	})
	return &linear{tags, lexicon(words), features, mapped.View[weight](mapped.Bytes(weights))}, err
}

func putIndex(f *safetensors.File, name string, x index) {
	safetensors.Put(f, name, mapped.View[int64](mapped.Bytes(x)), len(x), 2)
}

func getIndex(f *safetensors.File, name string, allowed func(value uint64) bool) (index, error) {
	numbers, shape, err := safetensors.Get[int64](f, name, 2)
	if err != nil {
		return nil, err
	}
	x := index(mapped.View[slot](mapped.Bytes(numbers)))
	if !slices.Equal(shape, []int{len(x), 2}) || !x.valid(allowed) {
		return nil, fmt.Errorf("its index %q is inconsistent", name)
	}
	return x, nil
}
