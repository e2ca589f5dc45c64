// Package model1 estimates IBM Model 1: the probability of a source word given a target word.
//
// The expected counts of one source word depend on its own row of the table
// alone. So rows are independent, and each is spread over a plain array while
// its sentences are visited, with no hashing and no locks.
package model1

import (
	"sync/atomic"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
)

// A Row has the target words that share a sentence with one source word.
type Row struct {
	Targets       []uint32
	Probabilities []float32 // of the source word, given each of them
}

// A Side is one language of a parallel corpus, in word ids below Words.
type Side struct {
	Sentences [][]uint32
	Words     int
}

// Train returns a row for each source word. The caller puts the empty word in each target sentence.
func Train(source, target Side, iterations int) []Row {
	occurrences := make([][]uint32, source.Words) // a sentence number for each
	for s, sentence := range source.Sentences {
		for _, word := range sentence {
			occurrences[word] = append(occurrences[word], uint32(s))
		}
	}
	rows := make([]Row, source.Words)
	for range iterations {
		var next atomic.Int64
		parallel.For(parallel.Threads(), func(int) {
			e := estimator{target.Sentences, make([]cell, target.Words)}
			for word := next.Add(1) - 1; word < int64(len(rows)); word = next.Add(1) - 1 {
				e.expect(&rows[word], occurrences[word])
			}
		})
		normalize(rows, target.Words)
	}
	return rows
}

type estimator struct {
	sentences [][]uint32
	cells     []cell // by target word; all zero between rows
}

type cell struct{ probability, count float64 }

// least keeps a probability that dwindles from becoming 0, which nothing could be divided by.
const least = 1e-30

// expect replaces the row's probabilities with expected counts.
func (e estimator) expect(row *Row, occurrences []uint32) {
	if row.Targets == nil {
		e.startUniform(row, occurrences)
	}
	for k, word := range row.Targets {
		e.cells[word].probability = max(float64(row.Probabilities[k]), least)
	}
	for _, s := range occurrences {
		total := 0.0
		for _, word := range e.sentences[s] {
			total += e.cells[word].probability
		}
		share := 1 / total
		for _, word := range e.sentences[s] {
			e.cells[word].count += share
		}
	}
	for k, word := range row.Targets {
		row.Probabilities[k] = float32(e.cells[word].count * e.cells[word].probability)
		e.cells[word] = cell{}
	}
}

func (e estimator) startUniform(row *Row, occurrences []uint32) {
	for _, s := range occurrences {
		for _, word := range e.sentences[s] {
			if e.cells[word].probability == 0 {
				e.cells[word].probability = 1
				row.Targets, row.Probabilities = append(row.Targets, word), append(row.Probabilities, 1)
			}
		}
	}
}

func normalize(rows []Row, targetWords int) {
	totals := make([]float64, targetWords)
	for _, row := range rows {
		for k, word := range row.Targets {
			totals[word] += float64(row.Probabilities[k])
		}
	}
	for _, row := range rows {
		for k, word := range row.Targets {
			row.Probabilities[k] = float32(float64(row.Probabilities[k]) / totals[word])
		}
	}
}
