package tagger

import (
	"cmp"
	"slices"
)

// A lexicon says what tags each word has had, whatever its case.
type lexicon index

// An entry is 0 for an unseen word. From the high bits down it holds a key for the word's ambiguity
// class, which is the set of its usual tags; whether it is frequent; and any certain tag, from 1.
type entry uint64

const (
	frequentBit   entry = MaxTags << 1
	ambiguityBits       = ^(frequentBit<<1 - 1)

	usualShare    = 0.1 // of a word's occurrences, for a tag to be in its ambiguity class
	frequentCount = 20  // from which a word's spelling adds nothing to what is known of it

	// A word with so many occurrences, and such a share of them with one tag, gets that tag with no scoring.
	certainCount = 50
	certainShare = 0.997
)

func (l lexicon) entry(word key) entry { return entry(index(l).find(word)) }

func (e entry) ambiguity() key   { return key(e & ambiguityBits) }
func (e entry) isFrequent() bool { return e&frequentBit != 0 }

// certainTag returns noTag unless the word leaves no doubt.
func (e entry) certainTag() int { return int(e&(frequentBit-1)) - 1 }

// tagCounts says how often each word has had each tag.
type tagCounts map[key][]tagCount

type tagCount struct{ tag, count int }

// add counts the words of a sentence or, with sign -1, takes them out.
func (c tagCounts) add(e example, sign int) {
	for i, tag := range e.tags {
		if tag == noTag {
			continue
		}
		word := keyOf(folded(e.words[i]))
		at, found := slices.BinarySearchFunc(c[word], tag, func(t tagCount, tag int) int {
			return cmp.Compare(t.tag, tag)
		})
		if !found {
			c[word] = slices.Insert(c[word], at, tagCount{tag: tag})
		}
		c[word][at].count += sign
	}
}

func (c tagCounts) lexicon() lexicon {
	entries := make(map[key]uint64, len(c))
	for word, counts := range c {
		e := entryOf(counts)
		if e != 0 {
			entries[word] = uint64(e)
		}
	}
	return lexicon(newIndex(entries))
}

func entryOf(counts []tagCount) (e entry) {
	total := 0
	for _, c := range counts {
		total += c.count
	}
	if total == 0 {
		return 0
	}
	ambiguity := emptyKey
	for _, c := range counts {
		share := float64(c.count) / float64(total)
		if share >= usualShare {
			ambiguity = ambiguity.with(key(c.tag))
		}
		if share >= certainShare && total >= certainCount {
			e = entry(c.tag + 1)
		}
	}
	if total >= frequentCount {
		e |= frequentBit
	}
	return e | entry(ambiguity.with(0))&ambiguityBits
}
