package align

import (
	"math"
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
			e := model1Estimator{
				sentences: given.sentences,
				cells:     make([]model1Cell, len(given.words)),
				found:     make([]uint32, len(given.words)+1),
			}
			for word := next.Add(1) - 1; word < int64(len(rows)); word = next.Add(1) - 1 {
				if rows[word] == nil {
					rows[word] = e.expectFirst(occurrences[word])
				} else {
					e.expect(rows[word], occurrences[word])
				}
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
	found     []uint32     // room for every given word, and one more
	fetched   uint32       // only keeps the compiler from dropping the loads of fetch
}

type model1Cell struct{ probability, shares float64 }

const readAhead = 32

// fetch brings the next sentences into the cache. They lie far apart, and here the waits for them overlap.
func (e *model1Estimator) fetch(occurrences []uint32) {
	var sum uint32
	for _, sentence := range occurrences[:min(readAhead, len(occurrences))] {
		words := e.sentences[sentence]
		sum += words[0] + words[len(words)/2] + words[len(words)-1]
	}
	e.fetched = sum
}

// expectFirst finds a word's candidates, with the counts that they get while all probabilities are equal.
func (e *model1Estimator) expectFirst(occurrences []uint32) []candidate {
	cells, found := e.cells, 0
	for k, sentence := range occurrences {
		if k%readAhead == 0 {
			e.fetch(occurrences[k:])
		}
		words := e.sentences[sentence]
		share := 1 / float64(len(words))
		for _, word := range words {
			e.found[found] = word
			if math.Float64bits(cells[word].shares) == 0 { // as an integer, it needs no branch
				found++
			}
			cells[word].shares += share
		}
	}
	row := make([]candidate, found)
	for k, word := range e.found[:found] {
		row[k] = candidate{word, float32(cells[word].shares)}
		cells[word] = model1Cell{}
	}
	return row
}

// expect replaces the row's probabilities with expected counts.
func (e *model1Estimator) expect(row []candidate, occurrences []uint32) {
	const least = 1e-30 // keeps a probability that dwindles from becoming 0, which nothing could be divided by
	cells := e.cells
	for _, c := range row {
		cells[c.word].probability = float64(max(c.probability, least))
	}
	for k, sentence := range occurrences {
		if k%readAhead == 0 {
			e.fetch(occurrences[k:])
		}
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

// leastCandidate is the probability that a pair of words needs, in either direction, to enter the table.
const leastCandidate = 0.003

// model1Table trains Model 1 in each direction, and keeps the pairs of words that are likely in either.
func model1Table(source, target *side, iterations int, progress func()) *table {
	forward := trainModel1(target, source, iterations, progress)
	inverse := trainModel1(source, target, iterations, progress)
	rows := likelyEntries(forward, inverse)
	probabilities := make([]float32, len(target.words)) // of one source word, given each
	for word, candidates := range inverse {
		if word == emptyWord { // which is never predicted
			continue
		}
		for _, c := range candidates {
			probabilities[c.word] = c.probability
			if c.word == emptyWord {
				rows[word] = append(rows[word], entry{target: emptyWord})
			}
		}
		for k, e := range rows[word] {
			rows[word][k].probability[Inverse] = probabilities[e.target]
		}
	}
	return newTable(rows)
}

// likelyEntries returns the entries of each source word, with their forward probabilities alone.
func likelyEntries(forward, inverse [][]candidate) [][]entry {
	likelySources := make([][]uint32, len(forward)) // by target word
	for source, candidates := range inverse {
		for _, c := range candidates {
			if c.probability >= leastCandidate {
				likelySources[c.word] = append(likelySources[c.word], uint32(source))
			}
		}
	}
	rows := make([][]entry, len(inverse))
	likely := make([]bool, len(inverse)) // for the current target word
	for target, candidates := range forward {
		for _, source := range likelySources[target] {
			likely[source] = true
		}
		for _, c := range candidates {
			if c.probability >= leastCandidate || likely[c.word] || c.word == emptyWord {
				rows[c.word] = append(rows[c.word], entry{int32(target), [2]float32{Forward: c.probability}})
			}
		}
		for _, source := range likelySources[target] {
			likely[source] = false
		}
	}
	return rows
}
