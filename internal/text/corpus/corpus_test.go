package corpus

import (
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

func spelled(c *Corpus) (sentences []string) {
	for ids := range c.Sentences() {
		var words []string
		for _, id := range ids {
			words = append(words, c.Vocab[id])
		}
		sentences = append(sentences, strings.Join(words, " "))
	}
	return sentences
}

var oddLines = []string{"<s> a b </s>", "", "b </s> <s> c", " ", ""}

func TestReadFindsSentences(t *testing.T) {
	c, err := Read(textio.Each(oddLines), Limit{})
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"a b", "", "b", "c"}; !slices.Equal(spelled(c), want) {
		t.Errorf("got %q, want %q", spelled(c), want)
	}
}

func TestReadLinesKeepsEveryLine(t *testing.T) {
	c, err := ReadLines(textio.Each(oddLines), Limit{})
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"a b", "", "b <unk> <unk> c", "", ""}; !slices.Equal(spelled(c), want) {
		t.Errorf("got %q, want %q", spelled(c), want)
	}
	if c.BlankLines != 3 || c.StrayMarkers != 2 {
		t.Errorf("got %d blank lines and %d stray markers, want 3 and 2", c.BlankLines, c.StrayMarkers)
	}
}

func TestLimitsChooseTheVocabulary(t *testing.T) {
	lines := []string{"c b <s> b", "<unk> c a &amp; & &"}
	for _, test := range []struct {
		limit  Limit
		words  string
		counts []int
	}{
		{Limit{}, "& b c &amp; a", []int{2, 0, 0, 2, 2, 2, 1, 1}},
		{Limit{Rare: 1}, "& b c", []int{3, 0, 0, 3, 2, 2}},
		{Limit{Size: 2}, "& b", []int{5, 0, 0, 3, 2}},
		{Limit{Words: []string{"z", "a", "<s>", "a"}}, "a z", []int{9, 0, 0, 1, 0}},
		{Limit{LiteralMarkers: true}, "& b c &amp; <s> <unk> a", []int{0, 0, 0, 2, 2, 2, 1, 1, 1, 1}},
	} {
		c, err := Read(textio.Each(lines), test.limit)
		if err != nil {
			t.Fatal(err)
		}
		if strings.Join(c.Vocab[len(Markers):], " ") != test.words || !slices.Equal(c.Counts, test.counts) {
			t.Errorf("%+v: got %q, counted %v", test.limit, c.Vocab, c.Counts)
		}
	}
}

func TestVocabularyNumbersWordsAsTheyCome(t *testing.T) {
	v := NewVocabulary([]string{"a"})
	ids := []uint32{v.Add("c"), v.Add("a"), v.Add("b"), v.Add("c")}
	_, known := v.ID("d")
	if known || !slices.Equal(ids, []uint32{1, 0, 2, 1}) || !slices.Equal(v.Words, []string{"a", "c", "b"}) {
		t.Errorf("got %v in %q", ids, v.Words)
	}
}
