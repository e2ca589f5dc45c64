package metric_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

func Example() {
	wer, _ := metric.New("wer", metric.Options{})
	sentences := [][]float64{
		wer.Stats([]string{"the cat sat on the mat"}, []string{"the cat sat on a mat"}),
		wer.Stats([]string{"it purred"}, []string{"it purred softly"}),
	}
	fmt.Println(wer.Score(wer.Sum(sentences)), wer.SentenceScore(sentences[1]))
	// Output: 25 50
}

var allNames = []string{"bleu", "nist", "meteor", "chrf", "chrf++", "ter", "wer", "cer"}

func newMetric(t testing.TB, name string, options metric.Options) *metric.Metric {
	t.Helper()
	m, err := metric.New(name, options)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func measure(m *metric.Metric, references [][]string, hypotheses []string) (sentences [][]float64) {
	for s := range hypotheses {
		sentences = append(sentences, m.Stats(references[s], hypotheses[s:s+1]))
	}
	return sentences
}

var (
	hypotheses = []string{
		"The cat, it sat on the mat.", "on Monday he paid $3.50 for 4-5 eggs", "", "猫坐在 mat 上。", "yes",
	}
	references = [][]string{
		{"The cat sat on the mat.", "A cat, it sat on a mat."},
		{"he paid $3.50 for 4 - 5 eggs on Monday"},
		{"nothing was said", "silence"},
		{"猫坐在垫子上。"},
		{"Yes", "yes indeed"},
	}
)

// The expected values are those of sacreBLEU 2.6.0.
func TestAgreesWithSacreBLEU(t *testing.T) {
	for _, test := range []struct {
		name    string
		options metric.Options
		want    float64
	}{
		{"bleu", metric.Options{}, 50.2894},
		{"bleu", metric.Options{Tokenize: "13a"}, 79.8359},
		{"bleu", metric.Options{Tokenize: "char"}, 84.4456},
		{"bleu", metric.Options{Tokenize: "zh"}, 71.1574},
		{"chrf", metric.Options{}, 68.4272},
		{"chrf", metric.Options{Lowercase: true}, 69.2090},
		{"chrf++", metric.Options{}, 63.5072},
		{"ter", metric.Options{}, 52.3810},
		{"ter", metric.Options{Lowercase: true}, 47.6190},
		{"bleu + 0.5*chrf + ter", metric.Options{}, 50.2894 + 0.5*68.4272 - 52.3810},
		{"ter+bleu", metric.Options{}, 52.3810 - 50.2894},
	} {
		m := newMetric(t, test.name, test.options)
		got := m.Score(m.Sum(measure(m, references, hypotheses)))
		if !approx.Equal(got, test.want, 2e-4) {
			t.Errorf("%s: got %.4f, want %.4f", m.Signature(), got, test.want)
		}
	}
	m := newMetric(t, "bleu", metric.Options{Tokenize: "13a"})
	for s, want := range []float64{86.9442, 85.1216, 0, 0, 100} {
		got := m.SentenceScore(m.Stats(references[s], hypotheses[s:s+1]))
		if !approx.Equal(got, want, 1e-4) {
			t.Errorf("%q: got %.4f, want %.4f", hypotheses[s], got, want)
		}
	}
}

func writeWordNet(t *testing.T) string {
	dir := t.TempDir()
	files := map[string]string{
		"index.noun": "  1 licence\nautomobile n 1 0 1 0 00000010\ncar n 2 0 2 0 00000020 00000010\n",
		"index.verb": "go v 1 0 1 0 00000030\ntravel v 1 0 1 0 00000030\n",
		"index.adj":  "red a 1 0 1 0 00000010\n",
		"verb.exc":   "went go\n",
		"index.adv":  "", "noun.exc": "", "adj.exc": "", "adv.exc": "",
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestScoresWorkedByHand(t *testing.T) {
	exact := metric.MeteorOptions{Stages: []string{"exact"}}
	synonyms := metric.MeteorOptions{WordNet: writeWordNet(t)}
	for _, test := range []struct {
		name, reference, hypothesis string
		meteor                      metric.MeteorOptions
		want                        float64
	}{
		{name: "wer", reference: "a b c d", hypothesis: "b x d e", want: 75},
		{name: "wer", reference: "10\u00a0km", hypothesis: "10 km", want: 0},
		{name: "cer", reference: "a\u3000b\u2028c\x1fd\u0085e", hypothesis: "a b c d e", want: 0},
		{name: "wer", reference: "", hypothesis: "noise", want: 100},
		{name: "cer", reference: "né  là", hypothesis: "nélà", want: 20},
		{name: "ter", reference: "a b c d e", hypothesis: "d e a b c", want: 20},
		// Unigrams carry 1, 2, 1 and 2 bits, and of the longer n-grams only "a b" carries any.
		{name: "nist", reference: "a b a c", hypothesis: "a b a x", want: 4.0/4 + 1.0/3},
		{name: "nist", reference: "a b c", hypothesis: "a c", want: 0.5 * math.Log2(3)},
		{name: "meteor", reference: "The cats", hypothesis: "the cat", want: 100},
		{name: "meteor", reference: "a b c d", hypothesis: "c d a b", want: 100 * (1 - 0.5/8)},
		{name: "meteor", reference: "the cats", hypothesis: "the cat", meteor: exact, want: 25},
		{name: "meteor", reference: "a b c", hypothesis: "a b", want: 100 * 2 / (0.9*3 + 0.1*2) * (1 - 0.5/8)},
		{name: "meteor", reference: "cars went", hypothesis: "automobile travels", meteor: synonyms, want: 100},
		// These have one offset, but in different parts of speech.
		{name: "meteor", reference: "red", hypothesis: "car", meteor: synonyms, want: 0},
	} {
		m := newMetric(t, test.name, metric.Options{References: [][]string{{test.reference}}, Meteor: test.meteor})
		got := m.SentenceScore(m.Stats([]string{test.reference}, []string{test.hypothesis}))
		if !approx.Equal(got, test.want, 1e-9) {
			t.Errorf("%s of %q against %q: got %v, want %v", test.name, test.hypothesis, test.reference, got, test.want)
		}
	}
}

func TestNoMatchScoresWorst(t *testing.T) {
	reference := []string{"one two six ten"}
	for _, name := range allNames {
		m := newMetric(t, name, metric.Options{References: [][]string{reference}})
		want := max(0, -100*m.Sign())
		for _, text := range []string{"", "aaaaaaaaaaaaaaa"} {
			row := m.Stats(reference, []string{text})
			if m.SentenceScore(row) != want || m.Score(row) != want {
				t.Errorf("%s of %q: got %v and %v, want %v", name, text, m.SentenceScore(row), m.Score(row), want)
			}
		}
	}
}

func TestTEROfADocumentOnOneLine(t *testing.T) {
	words := make([]string, 20_000)
	for i := range words {
		words[i] = fmt.Sprint(i)
	}
	reference := strings.Join(words, " ")
	words[500], words[501], words[502] = words[501], words[502], words[500]
	words[9000] = "wrong"
	m := newMetric(t, "ter", metric.Options{})
	got := m.Score(m.Stats([]string{reference}, []string{strings.Join(words, " ")}))
	if !approx.Equal(got, 100*2.0/20_000, 1e-12) {
		t.Errorf("got %v, want one shift and one substitution", got)
	}
}

func TestBadNames(t *testing.T) {
	for name, want := range map[string]string{
		"":          "cannot read",
		"bleu+":     "cannot read",
		"bleu chrf": "cannot read",
		"rouge":     "unknown metric",
		"bleu-chrf": "would reward a worse chrf",
		"-ter":      "minimised anyway",
		"0*bleu":    "cannot have the weight 0",
		"bleu+bleu": "twice",
		"nist":      "needs the references",
	} {
		if _, err := metric.New(name, metric.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got the error %v, want %s", name, err, want)
		}
	}
}
