package align

import (
	"sync"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
)

// Training by agreement (Liang, Taskar and Klein 2006) is EM in which both directions count a link by the product of
// their two posteriors. A link that only one of them believes in thus fades.

// leastShare is the smallest count that is worth adding.
const leastShare = 1e-3

// expectations are the expected counts of an E step.
type expectations struct {
	slots []float64 // by slot of the table
	jumps [2]jumpCounts
}

// A share is part of the count of a slot.
type share struct {
	slot  int
	count float32
}

// A batch works out the counts of some consecutive pairs.
type batch struct {
	pair
	shares []share
	jumps  [2]jumpCounts
}

// expect is the E step. Batches have a fixed size and are added in order, so the sums do not depend on the threads.
func (m *Model) expect(source, target *side) *expectations {
	const batchSize = 128
	pairs := len(source.sentences)
	firsts := func(yield func(int) bool) {
		for first := 0; first < pairs; first += batchSize {
			if !yield(first) {
				return
			}
		}
	}
	idle := sync.Pool{New: func() any { return new(batch) }}
	count := func(first int) *batch {
		b := idle.Get().(*batch)
		b.shares = b.shares[:0]
		b.jumps = [2]jumpCounts{}
		for k := first; k < min(first+batchSize, pairs); k++ {
			b.lookUp(m.table, source.sentences[k], target.sentences[k])
			for _, d := range directions {
				b.trellises[d].infer(&m.jumps[d], &b.jumps[d])
			}
			b.shareOut()
		}
		return b
	}
	total := &expectations{slots: make([]float64, len(m.table.targets))}
	for b := range parallel.Map(firsts, count) {
		for _, s := range b.shares {
			total.slots[s.slot] += float64(s.count)
		}
		for _, d := range directions {
			for k, count := range b.jumps[d] {
				total.jumps[d][k] += count
			}
		}
		idle.Put(b)
	}
	return total
}

// shareOut counts the links of the current pair. Each direction counts the empty word by its own posterior.
func (b *batch) shareOut() {
	forward, inverse := &b.trellises[Forward], &b.trellises[Inverse]
	for i := 1; i < inverse.rows; i++ {
		slots, posteriors := b.slots[i*inverse.cols:], inverse.row(inverse.posterior, i)
		b.add(slots[0], posteriors[0])
		for j := 1; j < len(posteriors); j++ {
			if posteriors[j] >= leastShare {
				b.add(slots[j], posteriors[j]*forward.posterior[j*forward.cols+i])
			}
		}
	}
	for j := 1; j < forward.rows; j++ {
		b.add(b.slots[j], forward.posterior[j*forward.cols])
	}
}

func (b *batch) add(slot int, count float32) {
	if count >= leastShare {
		b.shares = append(b.shares, share{slot, count})
	}
}

// maximize is the M step. Entries that have faded leave the table.
func (m *Model) maximize(counts *expectations) {
	sourceTotals := make([]float64, len(m.source.words))
	targetTotals := make([]float64, len(m.target.words))
	for source := range sourceTotals {
		for slot, e := range m.table.entries(source) {
			if e.target != emptyWord {
				sourceTotals[source] += counts.slots[slot]
			}
			if source != emptyWord {
				targetTotals[e.target] += counts.slots[slot]
			}
		}
	}
	rows := make([][]entry, len(sourceTotals))
	for source := range rows {
		for slot, e := range m.table.entries(source) {
			count := counts.slots[slot]
			if count == 0 {
				continue
			}
			e.probability = [2]float32{}
			if e.target != emptyWord {
				e.probability[Forward] = float32(count / sourceTotals[source])
			}
			if source != emptyWord {
				e.probability[Inverse] = float32(count / targetTotals[e.target])
			}
			rows[source] = append(rows[source], e)
		}
	}
	m.table = newTable(rows)
	for _, d := range directions {
		m.jumps[d] = counts.jumps[d].weights()
	}
}
