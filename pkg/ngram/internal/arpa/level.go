package arpa

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

func newLevel(size int) trie.Level {
	return trie.Level{Words: make([]uint32, size), LogProb: make([]float32, size), Backoff: make([]float32, size)}
}

// addLevel sorts entries, which may come in any order, into the trie's next level.
func (r *reader) addLevel(blocks [][]entry) error {
	k := len(r.trie.Levels)
	parents := &r.trie.Levels[k-1]
	var level trie.Level
	level, parents.Children = groupByParent(blocks, len(parents.Words))
	r.trie.Levels = append(r.trie.Levels, level)

	children := r.trie.Levels[k-1].Children
	parallel.Spans(children, func(from, to int) {
		var scratch []entry
		for parent := from; parent < to; parent++ {
			scratch = sortByWord(&level, children[parent], children[parent+1], scratch[:0])
		}
	})
	for parent, end := range children[1:] {
		for i := children[parent] + 1; i < end; i++ {
			if level.Words[i] == level.Words[i-1] {
				var words []byte
				for _, ids := range r.trie.NGrams(k, int(i), int(i)+1) {
					words = appendWords(nil, r.trie.Vocab, ids)
				}
				return fmt.Errorf("%s: the %d-gram %.80q is listed twice; keep one", r.in.Name, k+1, words)
			}
		}
	}
	return nil
}

// groupByParent is a counting sort. It returns the parents' Children too.
func groupByParent(blocks [][]entry, parents int) (trie.Level, []uint32) {
	// Shifted by one place, each parent's cursor ends up as its upper bound.
	cursors := make([]uint32, parents+2)
	for _, block := range blocks {
		for _, e := range block {
			cursors[e.parent+2]++
		}
	}
	for i := range cursors[1:] {
		cursors[i+1] += cursors[i]
	}
	level := newLevel(int(cursors[parents+1]))
	for _, block := range blocks {
		for _, e := range block {
			e.store(&level, cursors[e.parent+1])
			cursors[e.parent+1]++
		}
	}
	return level, cursors[:parents+1]
}

func sortByWord(level *trie.Level, from, to uint32, scratch []entry) []entry {
	if slices.IsSorted(level.Words[from:to]) {
		return scratch
	}
	for i := from; i < to; i++ {
		scratch = append(scratch, entry{word: level.Words[i], logProb: level.LogProb[i], backoff: level.Backoff[i]})
	}
	slices.SortFunc(scratch, func(a, b entry) int { return cmp.Compare(a.word, b.word) })
	for i, e := range scratch {
		e.store(level, from+uint32(i))
	}
	return scratch
}

func (e entry) store(level *trie.Level, i uint32) {
	level.Words[i], level.LogProb[i], level.Backoff[i] = e.word, e.logProb, e.backoff
}
