package vocab

import (
	"math/rand/v2"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

func TestTableAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"a", "é", "!", "\x00", "\x1f", "sevenby", "8letters", " ", " ", " ", "\t"}
	anyText := func() (text string) {
		for range random.IntN(12) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	ids := map[string]int32{}
	for len(ids) < 500 {
		if word, _ := textio.NextWord(anyText()); word != "" {
			ids[word] = random.Int32N(1000)
		}
	}
	table := NewTable(len(ids))
	for word, id := range ids {
		table.Add(word, id)
	}
	for range 5000 {
		for text, word := anyText(), "?"; word != ""; {
			id, end := table.Next([]byte(text + Padding))
			var rest string
			word, rest = textio.NextWord(text)
			want, known := ids[word]
			if !known {
				want = Absent
			}
			if id != want || table.ID(word) != want || (end == 0) != (word == "") || end > 0 && text[end:] != rest {
				t.Fatalf("%q: got id %d up to %d, want id %d of %q", text, id, end, want, word)
			}
			text = rest
		}
	}
}
