package kenlm

import "errors"

// Listable returns an error unless the model can tell which n-grams it has.
func (m *Model) Listable() error {
	if _, isTrie := m.structure.(*trie); !isTrie {
		return errors.New("a probing KenLM model keeps only hashes, so it cannot list the words after a context; " +
			"give its ARPA file, or one from build_binary trie")
	}
	return nil
}

// List calls visit with the n-grams of one length, their oldest word first. The model must be Listable.
func (m *Model) List(length int, visit func(words []uint32, logProb, backoff float32)) error {
	t := m.structure.(*trie)
	words := make([]uint32, length)
	next := make([]uint64, length+1) // the first n-gram of each length that is yet to come
	var descend func(depth int, i uint64, word uint32) bool
	descend = func(depth int, i uint64, word uint32) (sound bool) {
		if int(word) >= len(m.Words) || i < next[depth] {
			return false
		}
		next[depth] = i + 1
		words[length-depth] = word
		if depth == length {
			logProb, backoff := t.values(depth, i)
			visit(words, logProb, backoff)
			return true
		}
		for child, end := t.children(depth, i); child < end; child++ {
			if !descend(depth+1, child, t.levels[depth-1].word(child)) {
				return false
			}
		}
		return true
	}
	for word := range uint32(len(m.Words)) {
		if !descend(1, uint64(word), word) {
			return errDamaged
		}
	}
	return nil
}
