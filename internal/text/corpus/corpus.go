// Package corpus holds training text as word ids, with its vocabulary.
package corpus

import (
	"iter"
	"slices"
)

// Every corpus's vocabulary begins with these three words.
const (
	Unknown = iota
	Start
	End
)

// Markers spells the words Unknown, Start and End.
var Markers = []string{"<unk>", "<s>", "</s>"}

// MaxWords keeps every position in a corpus within 32 bits.
const MaxWords = 4_000_000_000

// A Corpus is sentences as word ids.
type Corpus struct {
	Vocab  []string // the markers, then the words from the most frequent down, and in byte order among equals
	Counts []int    // how often each word of Vocab stands inside a sentence
	IDs    []uint32 // an End, then each sentence between a Start and an End

	// StrayMarkers counts the <s> and </s> inside sentences. Those around a sentence are merely dropped.
	StrayMarkers int
	// BlankLines counts the lines without a word or a marker, which are empty sentences.
	BlankLines int

	SentenceCount int
	onDisk        pieces // in place of IDs
}

// Sentences yields the words of each sentence, without its Start and End.
func (c *Corpus) Sentences() iter.Seq[[]uint32] { return Split(c.IDs[1:]) }

// Split yields the words between each Start and its End.
func Split(sentences []uint32) iter.Seq[[]uint32] {
	return func(yield func([]uint32) bool) {
		for ids := sentences; len(ids) > 0; {
			end := slices.Index(ids, End)
			if !yield(ids[1:end:end]) {
				return
			}
			ids = ids[end+1:]
		}
	}
}
