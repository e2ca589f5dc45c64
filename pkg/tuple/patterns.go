package tuple

import (
	"iter"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
)

// A permutation lists offsets from the start of a pattern, four bits each, the first lowest.
type permutation = int64

const maxPatternWords = 15

// anyTag matches every word.
const anyTag = -1

func offsetAt(p permutation, i int) int { return int(p >> (4 * i) & 15) }

// patterns are the reorderings of Crego and Mariño (2007): a sequence of source
// tags, and an order in which unfolding has taken such words. Long sequences
// seldom recur, so each is also counted with only its first and last tag.
type patterns struct {
	tags          tree
	orders        []permutation
	probabilities []float32 // of the order, given the tags
}

type pattern struct {
	tags  []int32
	order permutation
	count int
}

// A patternCounter gathers patterns, and the tags of the whole corpus.
type patternCounter struct {
	found     []*pattern
	byKey     map[string]*pattern
	sentences [][]int32
}

// add takes a pattern from each shortest stretch that the units reorder within itself.
func (c *patternCounter) add(tags []int32, units []unit) {
	c.sentences = append(c.sentences, tags)
	var positions []int
	for _, u := range units {
		positions = append(positions, u.source...)
	}
	start, furthest := 0, 0
	for i, position := range positions {
		furthest = max(furthest, position)
		if furthest > i {
			continue
		}
		size := i + 1 - start
		if size > 1 && size <= maxPatternWords {
			c.count(tags[start:i+1], positions[start:i+1], start)
			if size > 2 {
				ends := slices.Repeat([]int32{anyTag}, size)
				ends[0], ends[size-1] = tags[start], tags[i]
				c.count(ends, positions[start:i+1], start)
			}
		}
		start = i + 1
	}
}

func (c *patternCounter) count(tags []int32, positions []int, start int) {
	var order permutation
	for i, position := range positions {
		order |= permutation(position-start) << (4 * i)
	}
	key := string(mapped.Bytes(tags)) + string(mapped.Bytes([]permutation{order}))
	if c.byKey[key] == nil {
		c.byKey[key] = &pattern{tags: tags, order: order}
		c.found = append(c.found, c.byKey[key])
	}
	c.byKey[key].count++
}

// estimate keeps the patterns whose tags are reordered so often enough.
func (c *patternCounter) estimate(least float64) (p patterns) {
	tagsOf := func(p *pattern) []int32 { return p.tags }
	all, found := newTree(c.found, tagsOf)
	occurrences := make([]int, len(found))
	for _, tags := range c.sentences {
		for start := range tags {
			for _, i := range all.matches(tags[start:]) {
				occurrences[i]++
			}
		}
	}
	probabilities := map[*pattern]float64{}
	for i, p := range found {
		probabilities[p] = float64(p.count) / float64(occurrences[i]+1)
	}
	found = slices.DeleteFunc(found, func(p *pattern) bool { return probabilities[p] < least })
	p.tags, found = newTree(found, tagsOf)
	for _, kept := range found {
		p.orders = append(p.orders, kept.order)
		p.probabilities = append(p.probabilities, float32(probabilities[kept]))
	}
	return p
}

// matches yields the length and number of each pattern that begins the tags.
func (t *tree) matches(tags []int32) iter.Seq2[int, int32] {
	return func(yield func(int, int32) bool) {
		if len(tags) == 0 {
			return
		}
		exact := t.child(root, tags[0])
		open := int32(noNode) // after the first tag and any others
		for length := 2; length <= min(len(tags), maxPatternWords); length++ {
			tag := tags[length-1]
			ends := t.child(open, tag)
			if length == 2 {
				open = exact
			}
			exact, open = t.child(exact, tag), t.child(open, anyTag)
			for _, node := range [...]int32{exact, ends} {
				for item := range t.itemsOf(node) {
					if !yield(length, item) {
						return
					}
				}
			}
		}
	}
}

// isPermutation reports whether p takes each of so many words once.
func isPermutation(p permutation, words int) bool {
	taken := 0
	for i := range words {
		taken |= 1 << offsetAt(p, i)
	}
	return taken == 1<<words-1
}
