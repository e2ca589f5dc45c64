package ngram

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

// checkTiny holds the log10 scores of testdata/tiny.arpa, worked out by hand.
func checkTiny(t *testing.T, m *Model) {
	t.Helper()
	for sentence, want := range map[string][]float64{
		"":      {-0.5 - 0.75},
		"a b":   {-0.25, -0.125, -0.0625 - 0.125},
		"a a b": {-0.25, -1.5, -0.5, -0.0625 - 0.125}, // "<s> a a" is there without "a a"
		"b a":   {-0.5 - 1, 0.125 - 0.5, -0.625},
		"a zzz": {-0.25, -0.375 - 0.25 - 2, -0.75},
	} {
		for i, w := range mustScore(t, m, sentence).Words {
			if !approx.Equal(log10(w), want[i], 1e-6) || w.Unknown != (sentence == "a zzz" && i == 1) {
				t.Errorf("%q, word %d: got %v, want log10 %v", sentence, i, w, want[i])
			}
		}
	}
}

func TestVersion1StillLoads(t *testing.T) {
	m, err := Open("testdata/tiny-v1.model")
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	checkTiny(t, m)
	if got := arpaOf(t, m); got != string(testdata(t, "tiny.arpa")) {
		t.Errorf("as ARPA it reads:\n%s", got)
	}
}

// tiny-v2.model is tiny.arpa with the reading below.
func TestVersion2KeepsItsReading(t *testing.T) {
	data := testdata(t, "tiny-v2.model")
	m, err := Load(data)
	if err != nil {
		t.Fatal(err)
	}
	if m.Reading() != (lm.Reading{Tokenize: "spoken", Reverse: true}) {
		t.Errorf("it reads by %q", m.Reading())
	}
	for i, want := range []float64{-0.125, -0.25, -0.0625 - 0.125} { // those of "a b" in checkTiny
		got := log10(mustScore(t, m, "B, A!").Words[i])
		if !approx.Equal(got, want, 1e-6) {
			t.Errorf("word %d: got %v, want %v", i, got, want)
		}
	}
	if !bytes.Equal(binaryOf(t, m), data) {
		t.Error("it is written in another way now")
	}
	if err := m.WriteARPA(io.Discard); err == nil {
		t.Error("it was written as ARPA, which forgets the reading")
	}
	_, err = Load(withChecksum(bytes.Replace(data, []byte("spoken"), []byte("signed"), 1)))
	if err == nil || !strings.Contains(err.Error(), "use a newer Shortlist") {
		t.Errorf("an unknown tokeniser gives %v", err)
	}
}

func TestModelsSurviveBothForms(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := mustTrain(t, anyCorpus.Draw(t, "corpus"), anyOptions.Draw(t, "options"))
		parsed, err := parseARPA(arpaOf(t, m))
		if err != nil || parsed.Warnings() != nil {
			t.Fatal(err, parsed)
		}
		loaded, err := Load(binaryOf(t, parsed))
		if err != nil {
			t.Fatal(err)
		}
		sentences := anyCorpus.Draw(t, "sentences")
		if !slices.Equal(mustScore(t, loaded, sentences...).Words, mustScore(t, m, sentences...).Words) {
			t.Fatal("the scores changed")
		}
	})
}

// An edit changes testdata/tiny.arpa by pairs of old and new text.
type edit struct {
	name    string
	pairs   []string
	message string // part of the warning or the error
}

func (e edit) apply(t testing.TB) string {
	clean := string(testdata(t, "tiny.arpa"))
	edited := strings.NewReplacer(e.pairs...).Replace(clean)
	if edited == clean {
		t.Fatalf("%s changes nothing", e.name)
	}
	return edited
}

var layouts = []edit{
	{"CRLF", []string{"\n", "\r\n"}, ""},
	{"byte-order mark", []string{`\data\`, "\ufeff" + `\data\`}, ""},
	{"no final newline", []string{"\\end\\\n", `\end\`}, ""},
	{"spaces", []string{"\t", "  ", "\n", " \n"}, ""},
	{"no blank lines", []string{"\n\n", "\n"}, ""},
	{"text around", []string{`\data\`, "\nmade by hand\n\\data\\", `\end\`, "\\end\\\nthe end"}, ""},
	{"IRSTLM's header", []string{"ngram 1=", "ngram  1=     ", "ngram 2=", "ngram  2=     "}, ""},
	{"KenLM's start", []string{"-99\t", "0\t"}, ""},
	{"infinite start", []string{"-99\t", "-inf\t"}, ""},
	{"zero back-offs", []string{"</s>\n", "</s>\t0\n", "<s> a b\n", "<s> a b\t0\n"}, ""},
	{"exponents", []string{"-0.0625", "-6.25E-02"}, ""},
	{"capital unknown", []string{"<unk>", "<UNK>"}, ""},
	{"another order", []string{
		"-2\t<unk>\n", "", "0.125\n\n", "0.125\n-2\t<unk>\n\n",
		"-0.625\ta </s>\n", "", "b </s>\n", "b </s>\n-0.625\ta </s>\n",
	}, ""},
	{"empty top order", []string{"3=2\n", "3=2\nngram 4=0\n"}, ""},
	{"added lines", []string{"2=4", "2=3"}, "the header counts 3 2-grams, but there are 4"},
	{"second end mark", []string{"1=5", "1=6", "-1\tb", "-3\t</s>\t-1\n-1\tb"}, "the first counts"},
	{"form feeds", []string{"1=5", "1=8", "-1\tb", "-3\ta\fb\t0\n-3\ta\v\n-3\t\f\n-1\tb"}, ""},
	{"stray byte", []string{"1=5", "1=6", "-1\tb", "-3\tcaf\xe9\n-1\tb"}, `such as "caf\xe9", are not UTF-8`},
	{"Latin-1 comment", []string{`\data\`, "# caf\xe9\n\\data\\"}, ""},
	{"IRSTLM's rounding", []string{"-99\t", "1.2e-07\t"}, "slightly above 0"},
}

func TestARPALayouts(t *testing.T) {
	for _, e := range layouts {
		t.Run(e.name, func(t *testing.T) {
			m, err := parseARPA(e.apply(t))
			if err != nil {
				t.Fatal(err)
			}
			checkTiny(t, m)
			warned := strings.Join(m.Warnings(), "\n")
			if !strings.Contains(warned, e.message) || e.message == "" && warned != "" {
				t.Errorf("warnings: %q", warned)
			}
		})
	}
}

func TestARPAWithoutUnknown(t *testing.T) {
	m, err := parseARPA(edit{pairs: []string{"-2\t<unk>\n", "", "1=5", "1=4"}}.apply(t))
	if err != nil {
		t.Fatal(err)
	}
	w := next(t, m, nil, "zzz")
	if !w.Unknown || !approx.Equal(log10(w), -100.5, 1e-4) || len(m.Warnings()) != 1 {
		t.Errorf("got %v, with warnings %q", w, m.Warnings())
	}
}

var faults = []edit{
	{"NaN", []string{"-0.625", "NaN"}, `lm.arpa:15: "NaN" is not a logarithm`},
	{"decimal comma", []string{"-0.625", "-0,625"}, `lm.arpa:15: "-0,625" is not a logarithm`},
	{"infinite back-off", []string{"-0.375", "inf"}, `lm.arpa:14: "inf" is not a logarithm`},
	{"probability", []string{"-0.625", "0.625"}, "lm.arpa:15: the log probability 0.625 is above 0"},
	{"too few words", []string{"a </s>", "a"}, "lm.arpa:15: expected a log probability, a 2-gram"},
	{"too many words", []string{"a </s>", "a a a a"}, "lm.arpa:15: expected a log probability, a 2-gram"},
	{"new word", []string{"a </s>", "a c"}, `lm.arpa:15: the word "c" is not among the 1-grams`},
	{"no context", []string{"<s> a a", "b a a"}, `lm.arpa:20: its context "b a" is not among the 2-grams`},
	{"repeated word", []string{"-1\tb", "-1\ta"}, `lm.arpa:11: the 1-gram "a" is listed twice`},
	{"repeated n-gram", []string{"<s> a a", "<s> a b"}, `the 3-gram "<s> a b" is listed twice`},
	{"no end marker", []string{"-0.75\t</s>\n", ""}, "the model has no </s>"},
	{"section missing", []string{"3=2\n", "3=2\nngram 4=1\n"}, `expected \4-grams:`},
	{"section too many", []string{"ngram 3=2\n", ""}, `expected \end\`},
	{"huge count", []string{"2=4", "2=99999999999999999999999"}, "lm.arpa:3: the header claims"},
	{"lost lines", []string{"-0.625\ta </s>\n", ""}, "the header counts 4 2-grams, but there are 3"},
	{"lost word", []string{"-2\t<unk>\n", ""}, "the header counts 5 1-grams, but there are 4"},
	{"two models", []string{`\end\`, "\\end\\\n\\data\\"}, "a second model starts here"},
	{"not a model", []string{`\data\`, "data"}, "neither a binary n-gram model nor an ARPA file"},
	{"KenLM", []string{`\data\`, "mmap lm http://kheafield.com/code format version 5\n\x00\xff"},
		"this is a KenLM binary model"},
	{"IRSTLM", []string{`\data\`, "iARPA\n\n\\data\\"}, "compile-lm --text=yes lm.ilm lm.arpa"},
}

func TestARPAFaults(t *testing.T) {
	for _, e := range faults {
		if _, err := parseARPA(e.apply(t)); err == nil || !strings.Contains(err.Error(), e.message) {
			t.Errorf("%s: got %v, want %s", e.name, err, e.message)
		}
	}
}

func TestARPAInAnotherEncoding(t *testing.T) {
	withWords := func(suffixes ...string) error {
		var words []string
		for _, suffix := range suffixes {
			for letter := 'a'; letter <= 'z'; letter++ {
				words = append(words, string(letter)+suffix)
			}
		}
		_, err := parseARPA(arpaOf(t, mustTrain(t, words, Options{Order: 2})))
		return err
	}
	if err := withWords("\xe9", "e"); err == nil || !strings.Contains(err.Error(), "the model is not UTF-8") {
		t.Errorf("Latin-1: got %v", err)
	}
	if err := withWords("\xe9", "é", "ü"); err != nil {
		t.Errorf("mostly UTF-8: got %v", err)
	}
}

func TestEveryCutIsRefused(t *testing.T) {
	text, data := bytes.TrimSpace(testdata(t, "tiny.arpa")), testdata(t, "tiny-v2.model")
	for n := range text {
		if _, err := parseARPA(string(text[:n])); err == nil {
			t.Errorf("accepted %d bytes of ARPA", n)
		}
	}
	for n := range data {
		if _, err := Load(data[:n]); err == nil {
			t.Errorf("accepted %d bytes of the binary file", n)
		}
	}
}

func TestEveryFlippedBitIsRefused(t *testing.T) {
	data := testdata(t, "tiny-v2.model")
	for bit := range 8 * len(data) {
		damaged := bytes.Clone(data)
		damaged[bit/8] ^= 1 << (bit % 8)
		if _, err := Load(damaged); err == nil {
			t.Errorf("accepted a change in byte %d", bit/8)
		}
	}
}

func TestHeadersCannotAllocate(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for field := range 7 { // the version, the order, the vocabulary, three counts and the reading
		data := testdata(t, "tiny-v2.model")
		binary.LittleEndian.PutUint32(data[len(trie.Magic)+4*field:], math.MaxUint32)
		if _, err := Load(withChecksum(data)); err == nil {
			t.Errorf("accepted a huge field %d", field)
		}
	}
	if _, err := parseARPA("\\data\\\nngram 1=4000000000\n\\1-grams:\n"); err == nil {
		t.Error("accepted a header alone")
	}
	runtime.ReadMemStats(&after)
	if after.TotalAlloc-before.TotalAlloc > 4<<20 {
		t.Errorf("allocated %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}

// withChecksum mends the checksum, so that damage reaches the checks behind it.
func withChecksum(data []byte) []byte {
	body := bytes.Clone(data[:max(len(data)-4, 0)])
	return binary.LittleEndian.AppendUint32(body, crc32.Checksum(body, crc32.MakeTable(crc32.Castagnoli)))
}

// exercise does all that can be done with a model that was accepted.
func exercise(t *testing.T, m *Model) {
	words := m.trie.Vocab[:min(len(m.trie.Vocab), 20)]
	sentences := []string{"", "a a b zzz", "a b", strings.Join(words, " ")}
	scores := mustScore(t, m, sentences...).Words
	for _, w := range scores {
		if x := float64(w.LogProb); math.IsNaN(x) || math.IsInf(x, 0) {
			t.Fatalf("a word scores %v", x)
		}
	}
	m.Mass(words).Score(lm.Sentences(sentences...), new(lm.Scores)) // it may overflow, and must not panic
	if FitsARPA(m.Reading()) == nil {
		arpaOf(t, m)
	}
	again, err := Load(binaryOf(t, m))
	if err != nil || !slices.Equal(mustScore(t, again, sentences...).Words, scores) {
		t.Fatalf("the binary copy differs: %v", err)
	}
}

func FuzzARPA(f *testing.F) {
	for _, e := range slices.Concat(layouts, faults) {
		f.Add(e.apply(f))
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := parseARPA(text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "lm.arpa:") {
				t.Fatalf("the error names no file: %v", err)
			}
			return
		}
		exercise(t, m)
		written := arpaOf(t, m)
		again, err := parseARPA(written)
		if err != nil || arpaOf(t, again) != written {
			t.Fatalf("it does not read back (%v):\n%s", err, written)
		}
	})
}

func FuzzBinary(f *testing.F) {
	f.Add(testdata(f, "tiny-v1.model"))
	f.Add(testdata(f, "tiny-v2.model"))
	for _, order := range []int{1, 2, 6} {
		f.Add(binaryOf(f, mustTrain(f, []string{"a b", "a c"}, Options{Order: order})))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		mended := withChecksum(data)
		if _, err := Load(data); err == nil && !bytes.Equal(data, mended) {
			t.Fatal("accepted a wrong checksum")
		}
		m, err := Load(mended)
		if err == nil {
			exercise(t, m)
		}
	})
}
