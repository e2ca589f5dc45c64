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

// The scores were computed from the models with NumPy, by docs/nnlm.md's account of the format.
// v2.model is a joint one that reads lower case from right to left, with a network of each kind.
func TestEachVersionScoresAsItAlwaysHas(t *testing.T) {
	for _, version := range []string{"v1", "v2"} {
		m := must(Open("testdata/" + version + ".model"))
		defer m.Close()
		s := must(m.Scorer(ScoreOptions{}))
		for _, line := range must(textio.ReadLines("testdata/" + version + ".scores")) {
			fields := append(strings.Split(line, "\t"), "", "")
			var scores lm.Scores
			err := s.Score([]lm.Sentence{{Text: fields[1], Source: fields[2], Links: fields[3]}}, &scores)
			got := lm.LogProb(scores.Words)
			if err != nil || !approx.Equal(got, must(strconv.ParseFloat(fields[0], 64)), 1e-4) {
				t.Errorf("%s: %q: got %v, %v", version, line, got, err)
			}
		}
		if !bytes.Contains(encoded(m), []byte(`"version":"2"`)) {
			t.Errorf("%s is not written as version 2", version)
		}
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
	f.Add(must(os.ReadFile("testdata/v2.model")))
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
