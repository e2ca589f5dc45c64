package align

import (
	"sync/atomic"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
)

// IBM Model 1 (Brown et al. 1993) takes each word f to translate any word e of the other sentence, the empty one
// included, wherever it stands. EM gives each occurrence of f to them in the shares p(f | e) / Σ p(f | e′).
//
// The counts of one f thus depend on its own probabilities alone. These are spread over a plain array while its
// sentences are visited, with no hashing and no locks.

// A candidate is a word e that shares a sentence pair with some f.
type candidate struct {
	word        uint32
	probability float32 // p(f | e); between the two steps of EM, the expected count
}

// trainModel1 returns the candidates of each predicted word.
func trainModel1(predicted, given *side, iterations int, progress func()) [][]candidate {
	occurrences := predicted.occurrences()
	rows := make([][]candidate, len(predicted.words))
	for range iterations {
		var next atomic.Int64
		parallel.For(parallel.Threads(), func(int) {
			e := model1Estimator{sentences: given.sentences, cells: make([]model1Cell, len(given.words))}
			for word := next.Add(1) - 1; word < int64(len(rows)); word = next.Add(1) - 1 {
				if rows[word] == nil {
					rows[word] = e.uniformRow(occurrences[word])
				}
				e.expect(rows[word], occurrences[word])
			}
		})
		normalizeCandidates(rows, len(given.words))
		progress()
	}
	return rows
}

type model1Estimator struct {
	sentences [][]uint32   // of the given side
	cells     []model1Cell // by given word; all zero between rows
	found     []candidate
}

type model1Cell struct{ probability, shares float64 }

func (e *model1Estimator) uniformRow(occurrences []uint32) []candidate {
	e.found = e.found[:0]
	for _, sentence := range occurrences {
		for _, word := range e.sentences[sentence] {
			if e.cells[word].probability == 0 {
				e.cells[word].probability = 1
				e.found = append(e.found, candidate{word, 1})
			}
		}
	}
	return append([]candidate{}, e.found...)
}

// expect replaces the row's probabilities with expected counts.
func (e *model1Estimator) expect(row []candidate, occurrences []uint32) {
	const least = 1e-30 // keeps a probability that dwindles from becoming 0, which nothing could be divided by
	cells := e.cells
	for _, c := range row {
		cells[c.word].probability = float64(max(c.probability, least))
	}
	for _, sentence := range occurrences {
		words := e.sentences[sentence]
		total := 0.0
		for _, word := range words {
			total += cells[word].probability
		}
		share := 1 / total
		for _, word := range words {
			cells[word].shares += share
		}
	}
	for k, c := range row {
		row[k].probability = float32(cells[c.word].shares * cells[c.word].probability)
		cells[c.word] = model1Cell{}
	}
}

func normalizeCandidates(rows [][]candidate, givenWords int) {
	totals := make([]float64, givenWords)
	for _, row := range rows {
		for _, c := range row {
			totals[c.word] += float64(c.probability)
		}
	}
	for _, row := range rows {
		for k, c := range row {
			row[k].probability = float32(float64(c.probability) / totals[c.word])
		}
	}
}
