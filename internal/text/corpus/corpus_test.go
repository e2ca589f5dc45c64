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
