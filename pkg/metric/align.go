package metric

import (
	"cmp"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
)

// alignBeam is the number of partial alignments kept, as in METEOR 1.5.
const alignBeam = 40

// An aligner pairs the words of a hypothesis and a reference as METEOR 1.5 does.
// Two words that match once, and nothing else, are paired. For the rest, a beam
// search along the reference seeks the most exact matches, then the fewest chunks
// (runs that are adjacent in both texts), then the most other matches, then the least distance.
type aligner struct {
	beam, grown  []alignment
	taken, spare []uint64 // for each alignment in the beam, a bit for each word of the hypothesis
	ways         []int    // by word of the hypothesis: its matches in the reference, each stage counted
	candidates   []candidate
}

type alignment struct {
	exact, matches, chunks, distance int
	last                             int // the word paired with the latest word of the reference, or unpaired
	parent                           int
}

// A candidate is a word of the hypothesis that matches the reference's word at hand.
type candidate struct{ word, exact int }

const unpaired = -2 // not adjacent to any word

func compareAlignments(a, b alignment) int {
	return cmp.Or(b.exact-a.exact, a.chunks-b.chunks, b.matches-a.matches, a.distance-b.distance)
}

func (a *aligner) align(words, reference []*analysis) (matches, chunks int) {
	a.ways = buffer.Resized(a.ways, len(words))
	for i, word := range words {
		a.ways[i] = 0
		for _, wanted := range reference {
			a.ways[i] += word.waysToMatch(wanted)
		}
	}
	width := len(words)/64 + 1
	a.beam = append(a.beam[:0], alignment{last: unpaired})
	a.taken = buffer.Resized(a.taken, width)
	clear(a.taken)
	for at, wanted := range reference {
		a.findCandidates(words, wanted)
		a.grow(at, width)
		a.prune(width)
	}
	return a.beam[0].matches, a.beam[0].chunks
}

func (a *aligner) findCandidates(words []*analysis, wanted *analysis) {
	a.candidates = a.candidates[:0]
	for i, word := range words {
		if word == wanted {
			a.candidates = append(a.candidates, candidate{i, 1})
		} else if a.ways[i] > 0 && word.waysToMatch(wanted) > 0 {
			a.candidates = append(a.candidates, candidate{i, 0})
		}
	}
}

// grow extends each alignment in every way by the reference's word at the given place.
func (a *aligner) grow(at, width int) {
	certain := len(a.candidates) == 1 && a.ways[a.candidates[0].word] == 1
	a.grown = a.grown[:0]
	for parent, old := range a.beam {
		for _, c := range a.candidates {
			if a.taken[parent*width+c.word/64]&(1<<(c.word%64)) != 0 {
				continue
			}
			next := alignment{
				exact:    old.exact + c.exact,
				matches:  old.matches + 1,
				chunks:   old.chunks,
				distance: old.distance + abs(c.word-at),
				last:     c.word,
				parent:   parent,
			}
			if c.word != old.last+1 {
				next.chunks++
			}
			a.grown = append(a.grown, next)
		}
		if !certain {
			old.last = unpaired
			old.parent = parent
			a.grown = append(a.grown, old)
		}
	}
}

// prune makes the best of the grown alignments the new beam.
func (a *aligner) prune(width int) {
	slices.SortStableFunc(a.grown, compareAlignments)
	a.beam, a.grown = a.grown[:min(alignBeam, len(a.grown))], a.beam
	a.spare = a.spare[:0]
	for k, kept := range a.beam {
		a.spare = append(a.spare, a.taken[kept.parent*width:][:width]...)
		if kept.last != unpaired {
			a.spare[k*width+kept.last/64] |= 1 << (kept.last % 64)
		}
	}
	a.taken, a.spare = a.spare, a.taken
}
