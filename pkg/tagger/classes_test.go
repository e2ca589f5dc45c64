package tagger_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/tagger"
)

// toyClasses each fill one place in every sentence of toyText.
var toyClasses = [][]string{
	{"the", "a", "it's"},
	{"Cats", "Dogs", "Birds", "Cows"},
	{"walked", "jumped", "talked", "rested"},
	{"1", "22", "333"},
}

func toyText() []string {
	lines := []string{""}
	for _, class := range toyClasses {
		var longer []string
		for _, line := range lines {
			for _, word := range class {
				longer = append(longer, line+" "+word)
			}
		}
		lines = longer
	}
	return lines
}

func induce(t testing.TB, classes int, lines ...string) *tagger.Model {
	t.Helper()
	m, err := tagger.InduceClasses(textio.Each(lines), classes)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// checkToyClasses wants each of toyClasses, with words that are like it, to have a tag of its own.
func checkToyClasses(t *testing.T, m *tagger.Model) {
	t.Helper()
	likeThem := [][]string{{"The", "it&apos;s", "IT’S"}, {"cats", "Horses"}, {"hummed"}, {"4096"}}
	var taken []int
	for i, class := range toyClasses {
		words := slices.Concat(class, likeThem[i])
		tags := m.Tag(nil, words)
		if slices.Min(tags) != slices.Max(tags) || slices.Contains(taken, tags[0]) {
			t.Errorf("%q have the tags %v, after %v", words, tags, taken)
		}
		taken = append(taken, tags[0])
	}
}

func TestClassesOfAToyGrammar(t *testing.T) { checkToyClasses(t, induce(t, 4, toyText()...)) }

func TestMoreClassesThanWords(t *testing.T) {
	m := induce(t, 50, "a b", "b c")
	tags := strings.Fields(tagsOf(m, "a b c"))
	slices.Sort(tags)
	if !slices.Equal(tags, []string{"1", "2", "3"}) || len(m.Tags()) != 3 {
		t.Errorf("got %q of %q", tags, m.Tags())
	}
}

func TestCaseCountsWhereTheTextHasBoth(t *testing.T) {
	tags := induce(t, 2, "US us us", "US us").Tag(nil, []string{"US", "us", "Us"})
	if tags[0] == tags[1] || tags[2] != tags[1] {
		t.Errorf("got %v", tags)
	}
}

func TestNoClasses(t *testing.T) {
	for classes, text := range map[int]string{0: "a", tagger.MaxClasses + 1: "a", 5: " "} {
		if _, err := tagger.InduceClasses(textio.Each([]string{text}), classes); err == nil {
			t.Errorf("%d classes of %q give no error", classes, text)
		}
	}
}
