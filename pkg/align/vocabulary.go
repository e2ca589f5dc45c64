package align

import (
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
)

// A vocabulary is the words of one side.
type vocabulary struct {
	words []string // by id, from the markers on
	ids   *vocab.Table
}

func newVocabulary(words []string) vocabulary {
	v := vocabulary{words, vocab.TableOf(words, len(corpus.Markers))}
	v.ids.Add(words[corpus.Unknown], corpus.Unknown)
	return v
}

func (v vocabulary) knows(word string) bool { return v.ids.ID(word) != vocab.Absent }

// encode replaces the contents of ids with the empty word and then the words.
func (v vocabulary) encode(ids []uint32, words []string) []uint32 {
	ids = append(ids[:0], emptyWord)
	for _, word := range words {
		id := v.ids.ID(word)
		if id == vocab.Absent {
			id = unseenWord
		}
		ids = append(ids, uint32(id))
	}
	return ids
}

// spell returns the word with that id, or "" for the empty word.
func (v vocabulary) spell(id int) string {
	if id == emptyWord {
		return ""
	}
	return v.words[id]
}
