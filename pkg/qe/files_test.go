package qe

import (
	"bytes"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/qe/internal/sections"
)

func written(t testing.TB, write func(io.Writer) error) []byte {
	var file bytes.Buffer
	if err := write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func kept(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// The kept models have an RBF kernel with gamma 1/2, through (0, 1) and (2, 3). They must load for ever.
func TestKeptModels(t *testing.T) {
	origins := map[string]Origin{"v1.model": {}, "v2.model": {"0123abcd", "tokenised", "untokenised"}}
	for name, origin := range origins {
		m, err := OpenModel("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		want := 2 + (math.Exp(-0.5)-math.Exp(-4.5))/(1-math.Exp(-2))
		got := m.Predict([]float64{3})
		if !approx.Equal(got, want, 1e-6) || m.Columns()[0].String() != "x" {
			t.Errorf("%s: %v predicts %g, want %g", name, m.Columns(), got, want)
		}
		if m.Training().Origin != origin {
			t.Errorf("%s has the origin %+v", name, m.Training().Origin)
		}
	}
}

func TestEveryFieldOfAModelIsReadBack(t *testing.T) {
	e := synthetic(30, 2, curved)
	e.Columns[1] = Column{Name: `<"é">`, Index: 1, Count: 3, PerWord: "source", Sparse: true}
	e.Rows[0][1] = math.NaN()
	e.Origin = Origin{Source: "tokenised", Target: "untokenised"}
	file := written(t, mustTrain(t, e, Options{Keep: 2}).Write)
	m, err := loadModel(file)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(written(t, m.Write), file) {
		t.Errorf("the model has changed to %+v", m)
	}
}

// The kept resources were written from smallResources. They must load for ever.
func TestKeptResources(t *testing.T) {
	fresh := smallResources(t)
	files := map[string][]byte{"v1": kept(t, "v1.resources"), "v2": kept(t, "v2.resources"),
		"v3": kept(t, "v3.resources"), "new": written(t, fresh.Write)}
	for name, data := range files {
		r, err := loadResources(data)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := allFeatures(r), allFeatures(fresh); !slices.Equal(got, want) {
			t.Errorf("%s gives %v,\nwant %v", name, got, want)
		}
		if r.InCorpus("A b, d.") != (name != "v1") || r.InCorpus("a b") || len(r.ID()) != 8 {
			t.Errorf("%s, with the id %q, mistakes its corpus", name, r.ID())
		}
	}
}

func allFeatures(r *Resources) []float64 {
	e, err := NewExtractor(All, r)
	if err != nil {
		e, _ = NewExtractor(Untagged, r)
	}
	values, _ := e.Append(nil,
		Pair{Source: "a b a c z", SourceTags: "N N N V V", Target: "b q", TargetTags: "PRON VERB"})
	return values
}

func TestDamagedFiles(t *testing.T) {
	for name, load := range map[string]func([]byte) error{
		"v1.model":     func(data []byte) error { _, err := loadModel(data); return err },
		"v1.resources": func(data []byte) error { _, err := loadResources(data); return err },
	} {
		data := kept(t, name)
		for i := range data {
			flipped := slices.Clone(data)
			flipped[i] ^= 4
			if load(flipped) == nil || load(data[:i]) == nil {
				t.Fatalf("%s loads though it is changed or cut at byte %d", name, i)
			}
		}
		data[24] = 4
		if err := load(data); !strings.Contains(err.Error(), "in format 4") {
			t.Errorf("a later version of %s gives %v", name, err)
		}
	}
}

// fuzzSections changes one section of a kept file, and seals it again so as to get past the checksum.
func fuzzSections(f *testing.F, format sections.Format, name string, use func([]byte)) {
	parts, err := format.Split(kept(f, name))
	if err != nil {
		f.Fatal(err)
	}
	for i, part := range parts {
		f.Add(uint8(i), part)
		f.Add(uint8(i), part[:len(part)/2])
	}
	f.Fuzz(func(t *testing.T, i uint8, part []byte) {
		changed := slices.Clone(parts)
		changed[int(i)%len(parts)] = part
		use(written(t, func(w io.Writer) error { return format.Write(w, changed...) }))
	})
}

func FuzzModel(f *testing.F) {
	fuzzSections(f, modelFormat, "v2.model", func(data []byte) {
		if m, err := loadModel(data); err == nil {
			m.Predict(make([]float64, len(m.Columns())))
		}
	})
}

func FuzzResources(f *testing.F) {
	fuzzSections(f, resourcesFormat, "v2.resources", func(data []byte) {
		if r, err := loadResources(data); err == nil {
			allFeatures(r)
		}
	})
}
