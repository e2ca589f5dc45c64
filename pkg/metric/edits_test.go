package metric_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/pkg/metric"
)

func letters(pairs []metric.Pair) string {
	var text []byte
	for _, pair := range pairs {
		text = append(text, byte(pair.Edit))
	}
	return string(text)
}

// The alignments are those of sclite, from SCTK 2.4.10.
func TestAlignsAsSclite(t *testing.T) {
	wer := newMetric(t, "wer", metric.Options{ScliteCosts: true})
	for _, test := range []struct{ reference, hypothesis, want string }{
		{"c c a b b b c a a c", "b c c a c b", "ICCCDDDCDDS"},
		{"d d c a b b d f e", "f f a f a f c e b b e b", "IIIISSCSCCDDCI"},
		{"a a a b a a b a a a a b", "b b a b a a a b b b a b", "SSCCCCDCISSCC"},
		{"a b c x y", "x y d e f", "DDDCCIII"}, // one edit more than five substitutions
		{"a a", "a", "DC"},
		{"a b", "b a", "DCI"},
	} {
		got := letters(wer.Align([]string{test.reference}, test.hypothesis))
		if got != test.want {
			t.Errorf("%q against %q: got %s, want %s", test.hypothesis, test.reference, got, test.want)
		}
	}
}

// fewest returns the fewest edits and, of the ways that take so many, the fewest substitutions.
func fewest(a, b []string) []int {
	if len(a) == 0 || len(b) == 0 {
		return []int{len(a) + len(b), 0}
	}
	paired, deleted, inserted := fewest(a[1:], b[1:]), fewest(a[1:], b), fewest(a, b[1:])
	if a[0] != b[0] {
		paired[0]++
		paired[1]++
	}
	deleted[0]++
	inserted[0]++
	return slices.MinFunc([][]int{paired, deleted, inserted}, slices.Compare)
}

func TestWERTakesTheFewestEditsAndThenSubstitutions(t *testing.T) {
	wer := newMetric(t, "wer", metric.Options{})
	forSeeds(t, func(t *testing.T, lists [][]string) {
		a, b := strings.Fields(lists[0][0]), strings.Fields(lists[1][0])
		a, b = a[:min(len(a), 6)], b[:min(len(b), 6)]
		count := details(wer, wer.Stats([]string{strings.Join(a, " ")}, []string{strings.Join(b, " ")}))
		got, want := []int{count["edits"], count["substitutions"]}, fewest(a, b)
		if !slices.Equal(got, want) {
			t.Fatalf("%q against %q: got %v, want %v", b, a, got, want)
		}
	})
}

func details(m *metric.Metric, sum []float64) map[string]int {
	count := map[string]int{}
	for _, d := range m.Details(sum) {
		count[d.Name] = int(d.Values[0])
	}
	return count
}

func TestAlignmentShowsWhatIsCounted(t *testing.T) {
	for _, name := range []string{"wer", "cer"} {
		for _, scliteCosts := range []bool{false, true} {
			m := newMetric(t, name, metric.Options{ScliteCosts: scliteCosts})
			forSeeds(t, func(t *testing.T, lists [][]string) {
				references, hypothesis := lists[0], lists[1][0]
				pairs := m.Align(references, hypothesis)
				count := details(m, m.Stats(references, []string{hypothesis}))
				for letter, kind := range map[string]string{"S": "substitutions", "D": "deletions", "I": "insertions"} {
					if strings.Count(letters(pairs), letter) != count[kind] {
						t.Fatalf("%q against %q: %s has not %v", hypothesis, references, letters(pairs), count)
					}
				}
				for _, pair := range pairs {
					if (pair.Edit == metric.Correct) != (pair.Reference == pair.Hypothesis) {
						t.Fatalf("%q against %q has %q", hypothesis, references, pair)
					}
				}
			})
		}
	}
}
