// Package count counts the n-grams of a text, in the order in which a trie
// stores them.
//
// It never compares two n-grams. Given every occurrence of the n-grams in sorted
// order, a stable counting sort by the word before each gives the occurrences of
// the (n+1)-grams in sorted order. So each order takes time and memory in
// proportion to the text, however long its n-grams are.
package count

import (
	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
)

// A Level holds the n-grams of one order, laid out as in a trie.Level.
type Level struct {
	Words    []uint32
	Children []uint32
	Count    []uint32
	Suffix   []uint32 // the index, one level down, of the n-gram without its first word; 0 for unigrams
}

// none is no word, and no n-gram.
const none = ^uint32(0)

// An occurrence is one place in the text where an n-gram stands.
type occurrence struct {
	before uint32 // the position of the word before it
	ngram  uint32 // its index in its level
}

type counter struct {
	*corpus.Corpus
	threads       int
	sorted, spare []occurrence
	runs          []uint32 // sorted[runs[w]:runs[w+1]] begin with word w
}

// NGrams returns the text's n-grams of each order up to the given one. Every
// word of the vocabulary is a unigram, even if it never occurs.
func NGrams(text *corpus.Corpus, order int) []Level {
	// Each thread tallies the whole vocabulary, which must not outweigh the text.
	threads := max(1, min(parallel.Threads(), len(text.IDs)/len(text.Vocab)))
	c := counter{Corpus: text, threads: threads, runs: make([]uint32, len(text.Vocab)+1)}
	levels := []Level{c.unigrams()}
	for n := 2; n <= order; n++ {
		c.prependWords(corpus.End)
		level, firsts := c.group(&levels[n-2])
		levels = append(levels, level)
		c.link(levels, firsts)
	}
	return levels
}

func (c *counter) unigrams() Level {
	c.sorted, c.spare = make([]occurrence, len(c.IDs)-1), make([]occurrence, len(c.IDs)-1)
	for i := range c.sorted {
		c.sorted[i].before = uint32(i + 1)
	}
	c.prependWords(none)
	size := len(c.Vocab)
	level := Level{Words: make([]uint32, size), Count: make([]uint32, size), Suffix: make([]uint32, size)}
	c.eachWord(func(word int, run []occurrence) {
		level.Words[word] = uint32(word)
		level.Count[word] = uint32(len(run))
		for i := range run {
			run[i].ngram = uint32(word)
		}
	})
	return level
}

// prependWords grows each occurrence by the word before it, and drops it if that
// word is stop. Afterwards an occurrence's ngram field names its suffix.
func (c *counter) prependWords(stop uint32) {
	part := func(i int) []occurrence {
		return c.sorted[i*len(c.sorted)/c.threads : (i+1)*len(c.sorted)/c.threads]
	}
	cursors := make([][]uint32, c.threads)
	parallel.For(c.threads, func(i int) {
		tally := make([]uint32, len(c.Vocab))
		ids := c.IDs
		for _, o := range part(i) {
			tally[ids[o.before]]++
		}
		cursors[i] = tally
	})
	total := uint32(0)
	for word := range uint32(len(c.Vocab)) {
		if word != stop {
			for _, cursor := range cursors {
				tally := cursor[word]
				cursor[word] = total
				total += tally
			}
		}
		c.runs[word+1] = total
	}
	grown := c.spare[:total]
	parallel.For(c.threads, func(i int) {
		cursor, ids := cursors[i], c.IDs
		for _, o := range part(i) {
			word := ids[o.before]
			if word != stop {
				grown[cursor[word]] = occurrence{o.before - 1, o.ngram}
				cursor[word]++
			}
		}
	})
	c.sorted, c.spare = grown, c.sorted
}

// group makes one n-gram of the occurrences that share a first word and a suffix.
// The n-grams from firsts[w] up to firsts[w+1] begin with word w.
func (c *counter) group(lower *Level) (level Level, firsts []uint32) {
	firsts = make([]uint32, len(c.Vocab)+1)
	c.eachWord(func(word int, run []occurrence) {
		distinct := uint32(0)
		suffix := none
		for _, o := range run {
			if o.ngram != suffix {
				distinct++
			}
			suffix = o.ngram
		}
		firsts[word+1] = distinct
	})
	for word := range c.Vocab {
		firsts[word+1] += firsts[word]
	}
	size := firsts[len(c.Vocab)]
	level = Level{Words: make([]uint32, size), Count: make([]uint32, size), Suffix: make([]uint32, size)}
	c.eachWord(func(word int, run []occurrence) {
		at := firsts[word] - 1
		suffix := none
		for i, o := range run {
			if o.ngram != suffix {
				at++
			}
			suffix = o.ngram
			level.Suffix[at] = suffix
			level.Words[at] = lower.Words[suffix]
			level.Count[at]++
			run[i].ngram = at
		}
	})
	return level, firsts
}

// link tells each n-gram of the last level but one where its children are. They
// share its first word, and their suffixes are children of its own suffix.
func (c *counter) link(levels []Level, firsts []uint32) {
	n := len(levels)
	parents, children := &levels[n-2], &levels[n-1]
	if n == 2 {
		parents.Children = firsts
		return
	}
	parents.Children = make([]uint32, len(parents.Words)+1)
	suffixChildren := levels[n-3].Children
	c.eachWord(func(word int, _ []occurrence) {
		from, to := uint32(word), uint32(word+1)
		for _, level := range levels[:n-2] {
			from, to = level.Children[from], level.Children[to]
		}
		child := firsts[word]
		for parent := from; parent < to; parent++ {
			limit := suffixChildren[parents.Suffix[parent]+1]
			for child < firsts[word+1] && children.Suffix[child] < limit {
				child++
			}
			parents.Children[parent+1] = child
		}
	})
}

// eachWord calls visit, in parallel, with the occurrences that begin with each word.
func (c *counter) eachWord(visit func(word int, run []occurrence)) {
	parallel.Spans(c.runs, func(from, to int) {
		for word := from; word < to; word++ {
			visit(word, c.sorted[c.runs[word]:c.runs[word+1]])
		}
	})
}
