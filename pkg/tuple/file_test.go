package tuple

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
)

var tiny = corpusOf("das haus / the house / 0-0 1-1", "haus rot / red house / 0-1 1-0", "das / the / 0-0")

func written(m *Model) []byte {
	var file bytes.Buffer
	if err := m.Write(&file); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func TestFilesOfEachVersionTranslate(t *testing.T) {
	fresh := must(load(written(must(Train(tiny, DefaultTrainOptions())))))
	stored := must(Open("testdata/v1.model"))
	defer stored.Close()
	for _, m := range []*Model{fresh, stored} {
		if got := translations(m, DefaultOptions(), "das haus rot"); !slices.Equal(got, []string{"the red house"}) {
			t.Errorf("got %q", got)
		}
	}
}

func TestDamagedFilesAreRefused(t *testing.T) {
	whole := must(os.ReadFile("testdata/v1.model"))
	for at := 0; at < len(whole); at += 7 {
		changed := slices.Clone(whole)
		changed[at] ^= 1
		for _, damaged := range [][]byte{whole[:at], changed} {
			if _, err := load(damaged); err == nil {
				t.Fatalf("a file that is cut or changed at byte %d loads", at)
			}
		}
	}
}

// Beyond the checksum, tables that load must be safe to decode with.
func FuzzTables(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/v1.model")))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := safetensors.Parse(slices.Clone(data))
		if err != nil {
			return
		}
		m, err := decode(file)
		if err != nil {
			return
		}
		o := DefaultOptions()
		o.Size = 10
		if len(translations(m, o, "das haus rot neu")) == 0 {
			t.Error("there is no translation")
		}
	})
}
