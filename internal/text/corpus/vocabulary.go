package corpus

import "strings"

// A Vocabulary numbers words from 0, in the order in which they come.
type Vocabulary struct {
	Words []string // by id
	ids   map[string]uint32
}

// NewVocabulary starts from some words, and takes over their slice.
func NewVocabulary(words []string) *Vocabulary {
	v := &Vocabulary{Words: words, ids: make(map[string]uint32, len(words))}
	for id, word := range words {
		v.ids[word] = uint32(id)
	}
	return v
}

// ID returns the number of a word, or else 0.
func (v *Vocabulary) ID(word string) (id uint32, known bool) {
	id, known = v.ids[word]
	return id, known
}

// Add returns the number of a word, which gets the next one if it is new.
func (v *Vocabulary) Add(word string) uint32 {
	id, known := v.ids[word]
	if !known {
		word = strings.Clone(word) // or it would keep its whole line in memory
		id = uint32(len(v.Words))
		v.ids[word] = id
		v.Words = append(v.Words, word)
	}
	return id
}
