package align

import "github.com/shortlist-mt/shortlist/internal/compute/buffer"

// A pair is a sentence pair as both directions see it. Its memory serves one pair after another.
type pair struct {
	slots     []int      // in the table, by source word and then target word
	trellises [2]trellis // by Direction
}

// lookUp fills in the probabilities of two sentences, each of which opens with the empty word.
func (p *pair) lookUp(t *table, source, target []uint32) {
	forward, inverse := &p.trellises[Forward], &p.trellises[Inverse]
	forward.resize(len(target), len(source))
	inverse.resize(len(source), len(target))
	p.slots = buffer.Resized(p.slots, len(source)*len(target))
	for i, word := range source {
		slots := p.slots[i*len(target):][:len(target)]
		t.find(slots, word, target)
		row, column := inverse.row(inverse.emission, i)[:len(slots)], forward.emission[i:]
		for j, slot := range slots {
			probability := &t.probability[slot]
			row[j] = probability[Inverse]
			column[j*len(source)] = probability[Forward]
		}
	}
}

// cell returns where a trellis has source word i and target word j, which count from the empty word.
func (p *pair) cell(d Direction, i, j int) int {
	if d == Forward {
		return j*p.trellises[d].cols + i
	}
	return i*p.trellises[d].cols + j
}

// posterior returns the probability that one direction gives to the link of source word i and target word j.
func (p *pair) posterior(d Direction, i, j int) float32 {
	return p.trellises[d].posterior[p.cell(d, i, j)]
}
