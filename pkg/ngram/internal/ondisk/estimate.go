// Package ondisk estimates the model that package smooth does, of a text whose counts do not fit in memory.
//
// Each word of the text is a record: it and the words before it, and then a probability. As in package count, a
// stable sort by one word more takes the records from the order of their n-grams to that of their (n+1)-grams. The
// probability goes along, and is that of the lower order when the next one needs it, so nothing is ever looked up.
package ondisk

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/smooth"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

type estimation struct {
	*Model
	method smooth.Method
	order  int
	plan   *plan
}

// Estimate takes the arguments of [smooth.Estimate], with a text in place of its counts, and the bytes to sort in.
func Estimate(text *corpus.Corpus, method smooth.Method, prune []uint32, bytes int64) (m *Model, fixed []int, err error) {
	counts := slices.Clone(text.Counts)
	counts[corpus.Start], counts[corpus.End] = text.SentenceCount, text.SentenceCount
	e := &estimation{Model: &Model{Vocab: text.Vocab}, method: method, order: len(prune)}
	e.plan = newPlan(counts, e.order+2, bytes)
	records, err := e.readText(text)
	for length := 1; length <= e.order && err == nil; length++ {
		var next *sorter
		var isFixed bool
		next, isFixed, err = e.level(records, length, prune[length-1])
		records.file.Close()
		records = next
		if isFixed {
			fixed = append(fixed, length)
		}
	}
	if err != nil {
		if records != nil {
			records.file.Close()
		}
		e.Close()
		return nil, nil, err
	}
	return e.Model, fixed, nil
}

// readText makes the records. Before the start of a sentence they have ends.
func (e *estimation) readText(text *corpus.Corpus) (*sorter, error) {
	records, err := e.plan.newSorter(e.order - 1)
	if err != nil {
		return nil, err
	}
	record := make([]uint32, e.plan.stride)
	words := record[:e.order]
	err = text.Drain(func(ids []uint32) error {
		for _, id := range ids {
			if id == corpus.Start {
				for k := range words {
					words[k] = corpus.End
				}
			}
			copy(words, words[1:])
			words[e.order-1] = id
			if id != corpus.Start {
				records.add(record)
			}
		}
		return records.file.Flush()
	})
	return records, cmp.Or(err, records.finish())
}

// level adds the n-grams of one length to the model, and returns the records sorted for the next.
func (e *estimation) level(records *sorter, length int, threshold uint32) (next *sorter, fixed bool, err error) {
	counted, err := newRows(length + countedWidth)
	if err != nil {
		return nil, false, err
	}
	defer counted.Close()
	probs, err := newRows(3)
	if err != nil {
		return nil, false, err
	}
	defer probs.Close()

	seen, err := e.count(records, length, counted)
	if err != nil {
		return nil, false, err
	}
	order := smooth.NewOrder(e.method, length, len(e.Vocab), threshold, seen)
	err = e.smooth(counted, order, length, probs)
	if err == nil && length < e.order {
		next, err = e.passOn(records, probs, length)
	}
	return next, order.Fixed && counted.count() > 0, err
}

// A row of counts has an n-gram's words, and then:
const (
	countAt = iota
	effectiveAt
	lowerAt      // and the next: the probability of its last word after the shorter context
	countedWidth = lowerAt + 2
)

// count makes a row of each n-gram. Every word of the vocabulary is a unigram, even if it never occurs.
func (e *estimation) count(records *sorter, length int, counted rows) (seen smooth.CountsOfCounts, err error) {
	row := make([]uint32, counted.width)
	words, values := row[:length], row[length:]
	lastAfter := make([]uint32, len(e.Vocab)) // the number of the last n-gram that each word stood before
	number, predecessors := uint32(0), uint32(0)
	add := func() {
		values[effectiveAt] = e.method.Effective(values[countAt], predecessors)
		if length == 1 {
			putFloat(values[lowerAt:], 1/float64(len(e.Vocab)-1))
		}
		seen.Add(values[effectiveAt])
		counted.add(row)
		values[countAt], predecessors = 0, 0
	}
	addUpTo := func(word uint32) {
		if values[countAt] > 0 {
			add()
		}
		for length == 1 && counted.count() < int(word) {
			words[0] = uint32(counted.count())
			add()
		}
	}
	first, stride := e.order-length, e.plan.stride
	err = records.each(func(all []uint32) error {
		for ; len(all) > 0; all = all[stride:] {
			if values[countAt] == 0 || !slices.Equal(words, all[first:e.order]) {
				addUpTo(all[first])
				copy(words, all[first:])
				copy(values[lowerAt:], all[e.order:stride])
				number++
			}
			values[countAt]++
			if first > 0 && all[first-1] != corpus.End && lastAfter[all[first-1]] != number {
				lastAfter[all[first-1]] = number
				predecessors++
			}
		}
		return counted.Flush()
	})
	addUpTo(uint32(len(e.Vocab)))
	return seen, err
}

// smooth adds a level to the model, and finishes the one below.
// For each counted n-gram it gives probs a row of its count and probability.
func (e *estimation) smooth(counted rows, order *smooth.Order, length int, probs rows) error {
	out, err := e.newLevel(length)
	if err != nil {
		return err
	}
	in := counted.reader()
	context, probRow := make([]uint32, length-1), make([]uint32, probs.width)
	var words, counts, effective []uint32
	var lower []float64
	for row := in.peek(); row != nil && in.err == nil; {
		copy(context, row)
		words, counts, effective, lower = words[:0], counts[:0], effective[:0], lower[:0]
		for ; row != nil && slices.Equal(context, row[:length-1]); row = in.peek() {
			words = append(words, row[length-1])
			counts = append(counts, row[length+countAt])
			effective = append(effective, row[length+effectiveAt])
			lower = append(lower, floatIn(row[length+lowerAt:]))
			in.skip()
		}
		logProbs, own, backoff := order.Context(counts, effective, lower)
		if length == 1 {
			logProbs[corpus.Start] = trie.LogZero
		}
		if !(&trie.Level{LogProb: logProbs}).Bounded() || !(math.Abs(float64(backoff)) <= trie.MaxLog) {
			return fmt.Errorf("a probability of order %d is not finite; try a lower order", length)
		}
		out.add(context, words, logProbs, backoff)
		for i := 0; i < len(counts) && length < e.order; i++ {
			if counts[i] > 0 {
				probRow[0] = counts[i]
				putFloat(probRow[1:], own[i])
				probs.add(probRow)
			}
		}
	}
	return cmp.Or(in.err, out.finish())
}

// passOn gives each record its n-gram's probability, and sorts those that have a word before it by that.
func (e *estimation) passOn(records *sorter, probs rows, length int) (*sorter, error) {
	next, err := e.plan.newSorter(e.order - length - 1)
	if err != nil {
		return nil, err
	}
	in, stride := probs.reader(), e.plan.stride
	var left, low, high uint32
	err = records.each(func(all []uint32) error {
		for ; len(all) > 0 && in.err == nil; all = all[stride:] {
			if left == 0 {
				row := in.peek()
				left, low, high = row[0], row[1], row[2]
				in.skip()
			}
			left--
			if all[next.key] != corpus.End {
				all[e.order], all[e.order+1] = low, high
				next.add(all[:stride])
			}
		}
		return cmp.Or(in.err, next.file.Flush())
	})
	return next, cmp.Or(err, next.finish())
}
