package metric

import (
	"fmt"

	"gonum.org/v1/gonum/floats"
)

// An overlap describes a measure whose first statistics are the clipped matches
// of each order, and whose others follow from the lengths of the two texts.
type overlap struct {
	units      []unit
	setLengths func(row []float64, hypothesis, reference lengths)
}

// A unit is what n-grams are made of: characters or words.
type unit struct {
	split splitter
	order int
}

// lengths are those of a text in each unit. chrF++ has two.
type lengths [2]int

// Consensus returns each hypothesis' expected sentence score when the reference
// is drawn from the list itself, with the given probabilities. Its time grows with
// the square of the list's length. The metric must be BLEU, chrF, an error rate or a sum of them.
func Consensus(m *Metric, hypotheses []string, probabilities []float64) ([]float64, error) {
	return m.consensus(hypotheses, probabilities, false)
}

// PooledConsensus approximates Consensus in linear time, by the score of each
// hypothesis' expected statistics (DeNero, Chiang and Knight 2009).
func PooledConsensus(m *Metric, hypotheses []string, probabilities []float64) ([]float64, error) {
	return m.consensus(hypotheses, probabilities, true)
}

func (m *Metric) consensus(hypotheses []string, probabilities []float64, pooled bool) ([]float64, error) {
	scores := make([]float64, len(hypotheses))
	for _, t := range m.terms {
		var expected []float64
		switch {
		case t.overlap != nil && pooled:
			expected = newPool(t.measure, hypotheses).scoresOfExpectations(probabilities)
		case t.overlap != nil:
			expected = newPool(t.measure, hypotheses).expectedScores(probabilities)
		case !t.errorRate || t.stored:
			return nil, fmt.Errorf("%s cannot be used for a consensus; choose chrf, bleu or an error rate", t.name)
		case pooled:
			return nil, fmt.Errorf("%s cannot be pooled, since it has no counts of n-grams", t.name)
		default:
			expected = expectedErrors(t.measure, hypotheses, probabilities)
		}
		floats.AddScaled(scores, t.weight, expected)
	}
	return scores, nil
}

// A pool numbers the items of a list's texts. An item is the k-th occurrence of an
// n-gram, so the clipped matches of two texts are simply the items that they share.
type pool struct {
	measure
	items   [][][]int32 // by text and order
	lengths []lengths
	count   int32
}

func newPool(m measure, hypotheses []string) *pool {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	w.texts = appendPrepared(w.texts[:0], hypotheses, m.prepare)
	p := &pool{measure: m, items: make([][][]int32, len(hypotheses)), lengths: make([]lengths, len(hypotheses))}
	for u := range m.overlap.units {
		p.addItems(w, u)
	}
	return p
}

// addItems numbers the items of w.texts in one unit.
func (p *pool) addItems(w *workspace, u int) {
	unit := p.overlap.units[u]
	w.indexReferences(w.texts, unit.split, unit.order)
	first := make([]int32, len(w.ngrams.slots))
	for at, slot := range w.ngrams.slots {
		first[at] = p.count
		p.count += slot.limit
	}
	for h, text := range w.texts {
		w.hypothesis = unit.split(w.hypothesis[:0], text)
		items := make([][]int32, unit.order)
		for n := range items {
			items[n] = make([]int32, 0, len(w.hypothesis))
		}
		for _, found := range w.ngrams.matches(w.hypothesis) {
			items[found.n] = append(items[found.n], first[found.slot]+found.earlier)
		}
		p.items[h] = append(p.items[h], items...)
		p.lengths[h][u] = len(w.hypothesis)
	}
}

func (p *pool) expectedScores(probabilities []float64) []float64 {
	scores := make([]float64, len(p.items))
	row := make([]float64, p.size)
	inReference := make([]int32, p.count)
	for r, reference := range p.items {
		addToItems(inReference, reference, 1)
		for h := range r + 1 { // the matches are the same both ways
			sumItems(row, inReference, p.items[h])
			p.overlap.setLengths(row, p.lengths[h], p.lengths[r])
			scores[h] += probabilities[r] * p.scoreSentence(row)
			if h != r {
				p.overlap.setLengths(row, p.lengths[r], p.lengths[h])
				scores[r] += probabilities[h] * p.scoreSentence(row)
			}
		}
		addToItems(inReference, reference, -1)
	}
	return scores
}

func (p *pool) scoresOfExpectations(probabilities []float64) []float64 {
	expectedCounts := make([]float64, p.count) // the probability that the reference has each item
	for r, reference := range p.items {
		addToItems(expectedCounts, reference, probabilities[r])
	}
	scores := make([]float64, len(p.items))
	rowsByLength := map[lengths][]float64{}
	for h, length := range p.lengths {
		if rowsByLength[length] == nil {
			rowsByLength[length] = p.expectedLengths(length, probabilities)
		}
		sumItems(rowsByLength[length], expectedCounts, p.items[h])
		scores[h] = p.scoreSentence(rowsByLength[length])
	}
	return scores
}

// expectedLengths returns the expected row of a hypothesis of that length, without its matches.
func (p *pool) expectedLengths(length lengths, probabilities []float64) []float64 {
	expected, row := make([]float64, p.size), make([]float64, p.size)
	for r, referenceLength := range p.lengths {
		p.overlap.setLengths(row, length, referenceLength)
		floats.AddScaled(expected, probabilities[r], row)
	}
	return expected
}

func addToItems[T int32 | float64](values []T, items [][]int32, amount T) {
	for _, ofOrder := range items {
		for _, item := range ofOrder {
			values[item] += amount
		}
	}
}

// sumItems sets the matches in a row to the sums of the items' values.
func sumItems[T int32 | float64](row []float64, values []T, items [][]int32) {
	for n, ofOrder := range items {
		var sum T
		for _, item := range ofOrder {
			sum += values[item]
		}
		row[n] = float64(sum)
	}
}
