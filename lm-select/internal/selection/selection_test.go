package selection

import (
	"cmp"
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/shortlist-mt/shortlist/internal/test/realdata"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/internal/text/tokenizer"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
)

func init() { flag.Set("rapid.seed", "1") }

// byLength charges its value, for each word, times the length of the line.
type byLength float32

func (byLength) Normalized() bool { return true }

func (m byLength) Score(sentences []lm.Sentence, out *lm.Scores) error {
	out.Reset()
	for _, s := range sentences {
		for range textio.CountWords(s.Text) + 1 {
			out.Words = append(out.Words, lm.Word{LogProb: -float32(m) * float32(len(s.Text))})
		}
		out.Ends = append(out.Ends, len(out.Words))
	}
	return nil
}

func keepBest(m *Models, text Lines, count int) ([]string, error) {
	var kept strings.Builder
	out := NewWriter(&kept)
	err := cmp.Or(m.KeepBest(Text{{Lines: text}}, func(int) int { return count }, out), out.Finish())
	lines := strings.Split(kept.String(), "\n")
	return lines[:len(lines)-1], err
}

func TestKeepBestEqualsAStableSort(t *testing.T) {
	shortest, _ := NewModels(byLength(2), byLength(1))
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOf(rapid.StringMatching(`[ab ]{0,5}`)).Draw(t, "lines")
		count := rapid.IntRange(0, len(lines)+1).Draw(t, "count")
		var ranked []int
		for i, line := range lines {
			if !isBlank(line) {
				ranked = append(ranked, i)
			}
		}
		length := func(i int) int { return len(textio.Trim(lines[i])) }
		slices.SortStableFunc(ranked, func(i, j int) int { return length(i) - length(j) })
		var want []string
		for _, i := range slices.Sorted(slices.Values(ranked[:min(count, len(ranked))])) {
			want = append(want, textio.Trim(lines[i]))
		}
		text, copied, err := Replay(textio.Each(lines))
		if err != nil {
			t.Fatal(err)
		}
		defer copied.Close()
		got, err := keepBest(shortest, text, count)
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("kept %q (%v), want %q", got, err, want)
		}
	})
}

func TestTextThatChangesBetweenPasses(t *testing.T) {
	models, _ := NewModels(byLength(2), byLength(1))
	for _, second := range [][]string{{"a"}, {"a", "b", "c"}} {
		lines := []string{"a", "b"}
		text := func(yield func(string, error) bool) {
			textio.Each(lines)(yield)
			lines = second
		}
		if _, err := keepBest(models, text, 1); !errors.Is(err, errChanged) {
			t.Errorf("second pass of %q: got %v", second, err)
		}
	}
}

func TestScoresOfUnknownWordsNeverFavourALine(t *testing.T) {
	anyLogProb := rapid.SampledFrom([]float32{0, -1e-40, -1, -1, -230, -math.MaxFloat32})
	rapid.Check(t, func(t *rapid.T) {
		m := Models{oneVocabulary: rapid.Bool().Draw(t, "one vocabulary")}
		end := lm.Word{LogProb: anyLogProb.Draw(t, "end")}
		inDomain := lm.Word{LogProb: anyLogProb.Draw(t, "in domain"), Unknown: true}
		general := lm.Word{LogProb: anyLogProb.Draw(t, "general"), Unknown: rapid.Bool().Draw(t, "unknown")}
		d, err := m.lineDifference([]lm.Word{inDomain, end}, []lm.Word{general, end})
		if err != nil || d < 0 || d == blank || !m.oneVocabulary && d.nats() != unknownNats/2 {
			t.Fatalf("got %v (%v)", d.nats(), err)
		}
	})
}

func TestScoresThatAreNotFinite(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1)} {
		models, _ := NewModels(byLength(1), byLength(bad))
		if _, err := keepBest(models, textio.Each([]string{"a"}), 1); !errors.Is(err, errNotFinite) {
			t.Errorf("%v: got %v", bad, err)
		}
	}
}

func TestSelectionBeatsARandomSample(t *testing.T) {
	read := func(name string) []string {
		lines, err := textio.ReadLines(realdata.Path(t, name))
		if err != nil {
			t.Fatal(err)
		}
		return lines
	}
	ted := read("ted-zh-en/lm.train.gz")
	inDomain, pool := ted[:3000], ted[3000:6000]
	split := tokenizer.New(tokenizer.Options{Language: "en", Lowercase: true})
	for _, line := range read("qe/corpus/europarl-5k.en.gz") {
		pool = append(pool, strings.ReplaceAll(split.Tokenize(line), "'", "&apos;"))
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })

	models, err := Train(File{Lines: textio.Each(inDomain)}, Text{{Lines: textio.Each(pool)}}, 2, 1)
	if err != nil {
		t.Fatal(err)
	}
	selected, err := keepBest(models, textio.Each(pool), 2000)
	if err != nil {
		t.Fatal(err)
	}
	words, err := repeatedWords(inDomain)
	if err != nil {
		t.Fatal(err)
	}
	perplexity := func(text []string) float64 {
		model, err := ngram.Train(textio.Each(text), ngram.Options{Order: 3, Vocab: words})
		if err != nil {
			t.Fatal(err)
		}
		var scores lm.Scores
		var tally lm.Tally
		model.Score(lm.Sentences(read("ted-zh-en/lm.valid")...), &scores)
		tally.Add(scores.Words)
		return tally.PerplexityKnown()
	}
	chosen, random := perplexity(selected), perplexity(pool[:2000])
	if !(chosen <= 0.95*random) {
		t.Errorf("perplexity %.1f after selection, and %.1f from a random sample", chosen, random)
	}
}
