package corpus

import (
	"maps"
	"slices"
	"strings"
)

// A Limit chooses the vocabulary; other words become <unk>. The zero Limit keeps all.
type Limit struct {
	Words []string // if not nil, the words to choose from, whether or not they occur
	Size  int      // if not 0, keep so many of the most frequent
	Rare  int      // if not 0, drop those seen this often or less

	// LiteralMarkers makes a marker inside a sentence a word like any other,
	// with an id of its own. Otherwise it is read as Unknown.
	LiteralMarkers bool
}

// choose returns the Vocab of a corpus whose words have these counts.
func (limit Limit) choose(counts map[string]int) []string {
	type entry struct {
		word  string
		count int
	}
	candidates := maps.Keys(counts)
	if limit.Words != nil {
		candidates = slices.Values(limit.Words)
	}
	var entries []entry
	for word := range candidates {
		frequent := limit.Rare == 0 || counts[word] > limit.Rare
		if frequent && (limit.LiteralMarkers || !slices.Contains(Markers, word)) {
			entries = append(entries, entry{word, counts[word]})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.count != b.count {
			return b.count - a.count
		}
		return strings.Compare(a.word, b.word)
	})
	entries = slices.Compact(entries)
	if limit.Size > 0 {
		entries = entries[:min(limit.Size, len(entries))]
	}
	words := slices.Clone(Markers)
	for _, e := range entries {
		words = append(words, e.word)
	}
	return words
}
