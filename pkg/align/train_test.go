package align

import (
	"bytes"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/internal/test/realdata"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// cipher is a corpus whose translations spell each word anew and open with a word of their own.
func cipher() (source, target []string) {
	source = randomText(rand.New(rand.NewPCG(1, 4)), "s", 1000, 12, 80)
	for _, line := range source {
		target = append(target, "so "+strings.ReplaceAll(line, "s", "t"))
	}
	return source, target
}

func linksOf(a *Aligner, source, target string) string {
	return string(AppendLinks(nil, a.Align(source, target).Links))
}

func TestACipherIsAligned(t *testing.T) {
	source, target := cipher()
	a := train(t, source, target, Options{}).NewAligner()
	for _, c := range []struct{ what, source, target, want string }{
		{"a word that comes twice", "s1 s2 s1", "so t1 t2 t1", "0-1 1-2 2-3"},
		{"an unseen word", "s1 x s3", "so t1 y t3", "0-1 1-2 2-3"},
		{"markers, which are words too", "s1 <s> </s> s3", "so t1 <s> </s> t3", "0-1 1-2 2-3 3-4"},
		{"no source", "", "so t1", ""},
		{"no target", "s1", " ", ""},
	} {
		if got := linksOf(a, c.source, c.target); got != c.want {
			t.Errorf("%s: got %q, want %q", c.what, got, c.want)
		}
	}
}

func TestALongPairIsAlignedInPieces(t *testing.T) {
	source, target := cipher()
	a := train(t, source, target, Options{}).NewAligner()
	text := strings.Join(source[:400], " ")
	links := a.Align(text, strings.ReplaceAll(text, "s", "t")).Links
	words := textio.CountWords(text)
	if len(links) != words || words <= 2*longestPiece {
		t.Fatalf("%d links for %d words", len(links), words)
	}
	for i, link := range links {
		if link != (Link{i, i}) {
			t.Fatalf("link %d is %v", i, link)
		}
	}
}

func TestLogProbIsModel1sOfTheLexicon(t *testing.T) {
	source, target := cipher()
	m := train(t, source, target, Options{})
	sides := [2]string{Forward: "so t1 t5 new t1", Inverse: "s1 s7 new"}
	got := m.NewAligner().Align(sides[Inverse], sides[Forward]).LogProb
	for _, d := range directions {
		lexicon, others := lexiconOf(m, d), append(strings.Fields(sides[1-d]), "")
		want := 0.0
		for _, word := range strings.Fields(sides[d]) {
			sum := 0.0
			for _, given := range others {
				sum += max(lexicon[wordPair{word, given}], floor)
			}
			want += math.Log(sum / float64(len(others)))
		}
		if !approx.Equal(got[d], want, 1e-4) {
			t.Errorf("direction %d: got %g, want %g", d, got[d], want)
		}
		totals := map[string]float64{}
		for pair, probability := range lexicon {
			totals[pair.given] += probability
		}
		for given, total := range totals {
			if !approx.Equal(total, 1, 1e-4) {
				t.Errorf("direction %d: the probabilities given %q sum to %g", d, given, total)
			}
		}
	}
}

func written(t *testing.T, m *Model) []byte {
	var file bytes.Buffer
	if err := m.Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestTheModelDoesNotDependOnTheThreads(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 5))
	source, target := randomText(random, "s", 2000, 15, 300), randomText(random, "t", 2000, 15, 300)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := written(t, train(t, source, target, Options{}))
	runtime.GOMAXPROCS(5)
	if !bytes.Equal(written(t, train(t, source, target, Options{})), alone) {
		t.Error("five threads made another model than one")
	}
}

func TestSkippedPairsLeaveNoTrace(t *testing.T) {
	source, target := cipher()
	want := written(t, train(t, source, target, Options{}))
	source = slices.Insert(source, 7, "", "lonely", strings.Repeat("long ", DefaultMaxLength+1))
	target = slices.Insert(target, 7, "t1", "<s> </s>", "t2")
	m, skipped, err := Train(source, target, Options{})
	if err != nil || skipped != (Skipped{Empty: 2, Long: 1}) {
		t.Fatalf("skipped %+v, with the error %v", skipped, err)
	}
	if !bytes.Equal(written(t, m), want) {
		t.Error("the model has changed")
	}
}

func TestErrorRateOnTheHansards(t *testing.T) {
	read := func(name string) []string {
		lines, err := textio.ReadLines(realdata.Path(t, "translation/hansards-fr-en/"+name))
		if err != nil {
			t.Fatal(err)
		}
		return lines
	}
	a := train(t, read("train.src.gz"), read("train.tgt.gz"), Options{}).NewAligner()
	source, target := read("test.src.gz"), read("test.tgt.gz")
	var tally Tally
	for i, line := range read("test.gold") {
		gold, err := ParseGold(line)
		if err != nil {
			t.Fatal(err)
		}
		tally.Add(a.Align(source[i], target[i]).Links, gold)
	}
	if tally.Sure != 4038 || !(tally.ErrorRate() <= 0.09) {
		t.Errorf("the error rate is %.4f, from %+v", tally.ErrorRate(), tally)
	}
}
