// Package trie stores a back-off n-gram model in flat arrays, which are the same
// in memory and in the binary file.
package trie

import "slices"

// The limits of a model. They keep every index within 32 bits, and every score finite.
const (
	MaxOrder  = 1000
	MaxNGrams = 4_000_000_000 // of one order
	MaxLog    = 1e6           // the largest magnitude of a log probability or back-off weight
)

// None is the index of an n-gram that is absent.
const None = ^uint32(0)

// LogZero stands for the logarithm of zero, as in ARPA files.
const LogZero = -99

// A Trie is a back-off model. Levels[0] holds the unigrams, indexed by word id,
// Levels[1] the bigrams, and so on.
type Trie struct {
	Vocab   []string
	Levels  []Level
	Reading string // how the text was prepared, as lm.Reading spells it
}

// A Level holds the n-grams of one order, sorted by their word ids from first to
// last. An n-gram's children are the n-grams that add one word at its end.
type Level struct {
	Words    []uint32  // each n-gram's last word
	LogProb  []float32 // base 10, as in ARPA files, so that conversion loses nothing
	Backoff  []float32 // likewise; nil at the highest order
	Children []uint32  // n-gram i's are Children[i] up to Children[i+1] in the next level; nil at the highest order
}

// Child returns the index in Levels[level+1] of the n-gram that extends parent,
// an index in Levels[level], by word. It returns None if there is none.
func (t *Trie) Child(level int, parent, word uint32) uint32 {
	children := t.Levels[level].Children
	words := t.Levels[level+1].Words
	at := int(children[parent])
	n := int(children[parent+1] - children[parent])
	if n == 0 {
		return None
	}
	// A processor cannot predict this search's branches, so it has none.
	for n > 1 {
		half := n / 2
		at += half &^ int((int64(word)-int64(words[at+half]))>>63)
		n -= half
	}
	if words[at] != word {
		return None
	}
	return uint32(at)
}

// Path returns the index of each prefix of n-gram i of a level, itself included.
func (t *Trie) Path(level int, i uint32) []uint32 {
	path := make([]uint32, level+1)
	path[level] = i
	for k := level - 1; k >= 0; k-- {
		after, _ := slices.BinarySearch(t.Levels[k].Children, path[k+1]+1)
		path[k] = uint32(after - 1)
	}
	return path
}
