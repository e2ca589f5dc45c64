package ngram

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

func stepThrough(m *Model, sentence string) (logProb float64) {
	stepper := m.Stepper()
	state := stepper.Start()
	for _, word := range strings.Fields(sentence) {
		var step float32
		step, state = stepper.Step(state, m.ID(word))
		logProb += float64(step)
	}
	end, _ := stepper.Step(state, EndOfSentence)
	return logProb + float64(end)
}

// KenLM 4cb443e made the files with build_binary, and gave the scores with query.
func TestKenLMFilesScoreAsInQuery(t *testing.T) {
	for line := range strings.Lines(string(testdata(t, "kenlm/expected.tsv"))) {
		fields := strings.Split(line, "\t")
		name, sentence := fields[0], fields[2]
		want, _ := strconv.ParseFloat(fields[1], 64)
		m, err := Load(testdata(t, "kenlm/"+name+".bin"))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got := []float64{lm.LogProb(mustScore(t, m, sentence).Words), stepThrough(m, sentence)}
		listed, err := m.Listed()
		if probing := strings.HasPrefix(name, "probing") || name == "rest"; probing != (err != nil) {
			t.Fatalf("listing %s gives %v", name, err)
		}
		if err == nil {
			got = append(got, lm.LogProb(mustScore(t, listed, sentence).Words))
		}
		if !approx.EqualSlices(got, slices.Repeat([]float64{want * math.Ln10}, len(got)), 1e-4) {
			t.Errorf("%s: %q scores %v, want %v", name, sentence, got, want*math.Ln10)
		}
	}
}

func TestKenLMLayoutsAreRefusedByName(t *testing.T) {
	for _, c := range []struct {
		at    int
		bytes string
		want  string
	}{
		{49, "4", `has "format version 4"`},
		{34, "incomplete\n", "did not finish"},
		{56, "\x01", "32-bit or big-endian"},
		{96, "\x06", "structure of type 6"},
		{100, "\x00", "built with -v"},
		{104, "\x02", "version 2 of its structure"},
		{224, "\x03", "version 3 of quantisation"},
	} {
		data := testdata(t, "kenlm/quantized.bin")
		copy(data[c.at:], c.bytes)
		if _, err := Load(data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

// These files have no checksum, so a changed one may load.
func TestDamagedKenLMFilesNeverPanic(t *testing.T) {
	for _, name := range []string{"rest", "both"} {
		good := testdata(t, "kenlm/"+name+".bin")
		for i := range good {
			if _, err := Load(good[:i]); err == nil {
				t.Fatalf("%s loads though it is cut at byte %d", name, i)
			}
			bad := slices.Clone(good)
			bad[i] ^= 0x55
			if m, err := Load(bad); err == nil {
				mustScore(t, m, "f e d z c b a a b a")
				stepThrough(m, "a b a")
				m.Listed()
			}
		}
	}
}
