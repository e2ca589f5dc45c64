package tagger_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/pkg/tagger"
)

// The kept files were trained on toyTreebank and on toyText. They must load for ever.
var keptFiles = []string{"testdata/v1-linear.model", "testdata/v1-classes.model"}

func load(t testing.TB, data []byte) *tagger.Model {
	t.Helper()
	m, err := tagger.Load(data)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func read(t testing.TB, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestKeptFiles(t *testing.T) {
	for _, path := range keptFiles {
		m, err := tagger.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		if m.Induced() {
			checkToyClasses(t, m)
		} else {
			checkTags(t, m, toyTags)
		}
		if !bytes.Equal(written(t, m), read(t, path)) {
			t.Errorf("%s is written differently now", path)
		}
		if err := m.Close(); err != nil {
			t.Error(err)
		}
	}
}

func TestDamagedFiles(t *testing.T) {
	for _, path := range keptFiles {
		data := read(t, path)
		for i := 0; i < len(data); i += 1 + i/50 {
			flipped := slices.Clone(data)
			flipped[i] ^= 4
			_, flippedErr := tagger.Load(flipped)
			_, cutErr := tagger.Load(data[:i])
			if flippedErr == nil || cutErr == nil {
				t.Fatalf("%s loads though it is changed or cut at byte %d", path, i)
			}
		}
		_, err := tagger.Load(bytes.Replace(data, []byte(`"version":"1"`), []byte(`"version":"2"`), 1))
		if err == nil || !strings.Contains(err.Error(), `format "2"`) {
			t.Errorf("a later version of %s gives %v", path, err)
		}
	}
}

// FuzzLoad replaces one tensor of a kept file, and seals it again so as to get past the checksum.
func FuzzLoad(f *testing.F) {
	names := []string{"tags", "weights", "lexicon", "features", "words", "endings"}
	for tensor := range uint8(len(names)) {
		for _, size := range []int{0, 16, 48, 64} {
			for _, fill := range []byte{0, 1, 0xff} {
				f.Add(tensor, bytes.Repeat([]byte{fill}, size))
			}
		}
	}
	f.Fuzz(func(t *testing.T, tensor uint8, contents []byte) {
		for _, path := range keptFiles {
			m, err := tagger.Load(replaced(t, read(t, path), names[int(tensor)%len(names)], contents))
			if err == nil {
				tagsOf(m, "We can fish the Cats that walked 22 unseenly .")
			}
		}
	})
}

func replaced(t *testing.T, data []byte, name string, contents []byte) []byte {
	file, err := safetensors.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	contents = slices.Clone(contents) // which aligns them
	switch name {
	case "tags":
		safetensors.Put(file, name, contents)
	case "weights":
		safetensors.Put(file, name, mapped.View[int32](contents))
	default:
		slots := len(contents) / 16
		safetensors.Put(file, name, mapped.View[int64](contents[:16*slots]), slots, 2)
	}
	var sealed bytes.Buffer
	if err := file.Write(&sealed); err != nil {
		t.Fatal(err)
	}
	return sealed.Bytes()
}
