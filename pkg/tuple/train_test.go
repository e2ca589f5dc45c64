package tuple

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/align"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// corpusOf takes lines of "source / target / links".
func corpusOf(lines ...string) (c Corpus) {
	for _, line := range lines {
		parts := strings.Split(line, " / ")
		c.Source = append(c.Source, parts[0])
		c.Target = append(c.Target, parts[1])
		c.Links = append(c.Links, must(align.ParseLinks(parts[2])))
	}
	return c
}

// unfolded spells the tuples of the corpus' first pair.
func unfolded(c Corpus) string {
	var m Model
	pairs := must(m.encode(c))
	var tuples []string
	for _, u := range pairs[0].unfold(newLexicon(pairs, len(m.sourceWords), len(m.targetWords))) {
		tuple := ""
		for _, id := range pairs[0].sourceWords(&u) {
			tuple += m.sourceWords[id]
		}
		tuple += ":"
		for _, id := range pairs[0].targetWords(&u) {
			tuple += m.targetWords[id]
		}
		tuples = append(tuples, tuple)
	}
	return strings.Join(tuples, " ")
}

func TestUnfolding(t *testing.T) {
	for _, test := range []struct {
		name  string
		pairs []string
		want  string
	}{
		{"crossed links", []string{"a b c / x y z / 0-0 1-2 2-1"}, "a:x c:y b:z"},
		{"a source side with a gap", []string{"a b c / x y / 0-0 2-0 1-1"}, "ac:x b:y"},
		{"a target side with a gap", []string{"a b c / x y z w / 0-0 0-2 1-1 2-3"}, "ab:xyz c:w"},
		{"source words without links", []string{"a b c d / x y / 0-1 2-0"}, "b: c:x d: a:y"},
		{"target words without links at the ends", []string{"a / x y z / 0-1"}, "a:xyz"},
		{"one that the left word has had", []string{"a b / x y z / 0-0 1-2", "a / y / 0-0"}, "a:xy b:z"},
		{"one that the right word has had", []string{"a b / x y z / 0-0 1-2", "b / y / 0-0"}, "a:x b:yz"},
		{"links that count the markers", []string{"<s> a b </s> / <s> x y / 0-0 1-2 2-1 3-2"}, "b:x a:y"},
		{"repeated links in any order", []string{"a b / x y / 1-1 0-0 1-1"}, "a:x b:y"},
	} {
		if got := unfolded(corpusOf(test.pairs...)); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func translations(m *Model, o Options, source string) (texts []string) {
	for r := range must(m.Decoder(o)).Translate(source) {
		texts = append(texts, r.Text)
	}
	return texts
}

func TestWordInsideALongerTupleHasATranslation(t *testing.T) {
	m := must(Train(corpusOf("a b / x y z / 0-0 0-2 1-1"), DefaultTrainOptions()))
	for source, want := range map[string]string{"a": "x z", "b": "y", "a b": "x y z", "q b": "q y", " ": ""} {
		if got := translations(m, DefaultOptions(), source); !slices.Equal(got, []string{want}) {
			t.Errorf("%q gives %q, want %q", source, got, want)
		}
	}
}

func TestOnlyTheMostFrequentTranslationsStay(t *testing.T) {
	options, wide := DefaultTrainOptions(), DefaultOptions()
	options.Translations, wide.Size = 2, 10
	c := corpusOf("a / x / 0-0", "a / y / 0-0", "a / y / 0-0", "a / z / 0-0", "a / z / 0-0", "a / z / 0-0")
	if got := translations(must(Train(c, options)), wide, "a"); !slices.Equal(got, []string{"z", "y"}) {
		t.Errorf("got %q", got)
	}
}

func TestPatternProbabilities(t *testing.T) {
	counter := patternCounter{byKey: map[string]*pattern{}}
	units := func(positions ...int) (all []unit) {
		for _, position := range positions {
			all = append(all, unit{source: []int{position}})
		}
		return all
	}
	counter.add([]int32{1, 2, 3, 4}, units(0, 3, 1, 2))
	counter.add([]int32{2, 3, 4}, units(0, 1, 2))
	counter.add([]int32{2, 5, 4}, units(0, 1, 2))
	p := counter.estimate(0)
	// One of two, and one of three under the ends alone; each has one more for what was not seen.
	wants := map[[3]int32][]float32{{2, 3, 4}: {1.0 / 3, 1.0 / 4}, {2, 9, 4}: {1.0 / 4}, {2, 3, 5}: nil}
	for tags, want := range wants {
		var got []float32
		for length, i := range p.tags.matches(tags[:]) {
			got = append(got, p.probabilities[i])
			if length != 3 || p.orders[i] != 0x102 {
				t.Errorf("%v: the order is %x, of %d words", tags, p.orders[i], length)
			}
		}
		if !approx.EqualSlices(got, want, 1e-7) {
			t.Errorf("%v: got %v, want %v", tags, got, want)
		}
	}
}

func TestLinksMustFitTheirPair(t *testing.T) {
	_, err := Train(corpusOf("a / x / 0-0", "das haus / the house / 0-0 1-2"), DefaultTrainOptions())
	fault, inPair := errors.AsType[*PairError](err)
	if !inPair || fault.Index != 1 || !regexp.MustCompile("1-2 .* 2 target").MatchString(err.Error()) {
		t.Errorf("got %v", err)
	}
	if _, err := Train(corpusOf("a / x / "), DefaultTrainOptions()); err == nil {
		t.Error("a corpus without links trains")
	}
}
