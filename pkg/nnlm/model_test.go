package nnlm

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

// v1.scores was computed from v1.model with NumPy, by docs/nnlm.md's account of the format.
func TestVersion1ScoresAsItAlwaysHas(t *testing.T) {
	m := must(Open("testdata/v1.model"))
	defer m.Close()
	s := must(m.Scorer(ScoreOptions{}))
	for _, line := range must(textio.ReadLines("testdata/v1.scores")) {
		want, sentence, _ := strings.Cut(line, "\t")
		got := lm.LogProb(score(s, sentence).Words)
		if !approx.Equal(got, must(strconv.ParseFloat(want, 64)), 1e-4) {
			t.Errorf("%q: %v, want %s", sentence, got, want)
		}
	}
	if !bytes.Contains(encoded(m), []byte(`"version":"2"`)) {
		t.Error("the model is not written as version 2")
	}
}

func TestEveryDamagedByteIsNoticed(t *testing.T) {
	good := must(os.ReadFile("testdata/v1.model"))
	for i := range good {
		bad := slices.Clone(good)
		bad[i] ^= 1
		if _, err := load(good[:i]); err == nil {
			t.Fatalf("cut off at byte %d, the file loads", i)
		}
		if _, err := load(bad); err == nil {
			t.Fatalf("with byte %d changed, the file loads: %q", i, bad[max(i-20, 0):i+1])
		}
	}
}

func TestALaterVersionIsNamed(t *testing.T) {
	good := must(os.ReadFile("testdata/v1.model"))
	later := bytes.Replace(good, []byte(`"version":"1"`), []byte(`"version":"3"`), 1)
	if _, err := load(later); err == nil || !strings.Contains(err.Error(), "newer") {
		t.Errorf("got %v", err)
	}
}

// FuzzModel skips the checksum, which would otherwise hide the other checks.
func FuzzModel(f *testing.F) {
	good := must(os.ReadFile("testdata/v1.model"))
	f.Add(good)
	f.Add(bytes.Replace(good, []byte(`"shape":[2]`), []byte(`"shape":[ ]`), 1))
	f.Add([]byte("\x02\x00\x00\x00\x00\x00\x00\x00{}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := safetensors.Parse(data)
		if err != nil {
			return
		}
		m, err := decode(file)
		if err != nil {
			return
		}
		for normalizer := range normalizers {
			if words := score(m.newScorer(normalizer, false), "the cat sat on a rug").Words; len(words) != 7 {
				t.Fatalf("%d scores", len(words))
			}
		}
	})
}
