package align

import (
	"bufio"
	"cmp"
	"io"
	"iter"
	"slices"
	"strconv"
)

// A Translation is an entry of a lexical table. The empty word is "".
type Translation struct {
	Word, Given string
	Probability float64 // of Word, given Given
}

// Lexicon yields the lexical table of one direction, from the most frequent source word down.
func (m *Model) Lexicon(d Direction) iter.Seq[Translation] {
	return func(yield func(Translation) bool) {
		var row []entry
		for source := range m.source.words {
			row = row[:0]
			for _, e := range m.table.entries(source) {
				if e.probability[d] > floor {
					row = append(row, e)
				}
			}
			slices.SortFunc(row, func(a, b entry) int { return cmp.Compare(a.target, b.target) })
			for _, e := range row {
				word, given := m.source.spell(source), m.target.spell(int(e.target))
				if d == Forward {
					word, given = given, word
				}
				if !yield(Translation{word, given, float64(e.probability[d])}) {
					return
				}
			}
		}
	}
}

// WriteLexicon writes lines of a word, the given word and the probability, with NULL for the empty word.
// Moses calls the Forward table lex.f2e, and the Inverse one lex.e2f.
func (m *Model) WriteLexicon(w io.Writer, d Direction) error {
	out := bufio.NewWriter(w)
	for t := range m.Lexicon(d) {
		probability := strconv.FormatFloat(t.Probability, 'f', 7, 64)
		if _, err := out.WriteString(t.Word + " " + cmp.Or(t.Given, "NULL") + " " + probability + "\n"); err != nil {
			return err
		}
	}
	return out.Flush()
}
