package align

import (
	"bytes"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/internal/test/approx"
)

// The file is of "das haus ||| the house", "das buch ||| the book" and "ein buch ||| a book".
const version1 = "testdata/v1.model"

func TestVersion1Opens(t *testing.T) {
	m, err := Open(version1)
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	a := m.NewAligner()
	if got := linksOf(a, "ein haus", "house a"); got != "0-1 1-0" {
		t.Errorf("the links are %q", got)
	}
	if got := linksOf(a, "Ann Bo", "Bo Ann"); got != "0-1 1-0" {
		t.Errorf("the links of two unseen names are %q", got)
	}
	want := math.Log((1 + 0.0107) / 2) // the file's p(house | haus) and p(house | the empty word), and alike in reverse
	if got := a.Align("haus", "house").LogProb; !approx.EqualSlices(got[:], []float64{want, want}, 1e-4) {
		t.Errorf("the log probabilities are %v, want %g", got, want)
	}
}

func TestASavedModelAlignsAlike(t *testing.T) {
	source, target := cipher()
	trained := train(t, source, target, Options{})
	loaded, err := Load(written(t, trained))
	if err != nil {
		t.Fatal(err)
	}
	reused := loaded.NewAligner()
	for i := range 50 {
		got, want := reused.Align(source[i], target[i/2]), trained.NewAligner().Align(source[i], target[i/2])
		if got.LogProb != want.LogProb || !slices.Equal(got.Links, want.Links) {
			t.Errorf("pair %d: got %v, want %v", i, got, want)
		}
	}
}

func TestDamageThatTheChecksumCoversIsRefused(t *testing.T) {
	for what, damage := range map[string]func(*Model){
		"a row with no vacant slot": func(m *Model) { clear(m.table.targets) },
		"a target past the words":   func(m *Model) { m.table.targets[noSlot] = 1000 },
		"a row past the slots":      func(m *Model) { m.table.offsets[2] = 1 << 40 },
		"a probability of NaN":      func(m *Model) { m.table.probability[3][0] = float32(math.NaN()) },
		"a jump with no weight":     func(m *Model) { m.jumps[Inverse][nearJumps] = 0 },
		"a word with no row":        func(m *Model) { m.source.words = append(m.source.words, "more") },
	} {
		m := train(t, []string{"a b"}, []string{"x y"}, Options{})
		damage(m)
		if _, err := Load(written(t, m)); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%s: got %v", what, err)
		}
	}
}

func TestOtherFilesAreNamedForWhatTheyAre(t *testing.T) {
	good, err := os.ReadFile(version1)
	if err != nil {
		t.Fatal(err)
	}
	for want, data := range map[string][]byte{
		"not an alignment model": []byte("das haus ||| the house\n"),
		"damaged":                good[:len(good)-1],
		"use a newer Shortlist":  bytes.Replace(good, []byte(`"version":"1"`), []byte(`"version":"2"`), 1),
	} {
		if _, err := Load(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzModel passes over the checksum, which would stop nearly every input.
func FuzzModel(f *testing.F) {
	good, err := os.ReadFile(version1)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(good)
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := safetensors.Parse(data)
		if err != nil {
			return
		}
		m, err := decode(file)
		if err != nil {
			return
		}
		logProb := m.NewAligner().Align("das haus ein buch neu", "a new book the house").LogProb
		if sum := logProb[Forward] + logProb[Inverse]; math.IsNaN(sum) || math.IsInf(sum, 0) {
			t.Errorf("the log probabilities are %v", logProb)
		}
		lexiconOf(m, Forward)
	})
}
