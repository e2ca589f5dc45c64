package tuple

import (
	"math"
	"math/bits"
)

// A coverage is the source words that have been translated: all before first, and those of mask from it on.
type coverage struct {
	first int32
	mask  uint16
}

func (c coverage) with(position int32) coverage {
	mask := c.mask | 1<<(position-c.first)
	closed := bits.TrailingZeros16(^mask)
	return coverage{c.first + int32(closed), mask >> closed}
}

// A lattice holds the orders in which a sentence's words may be translated: the
// monotone path, and a detour for each pattern that matches. Paths meet
// wherever they have covered the same words, so patterns combine.
type lattice struct {
	nodes []node // the first are the monotone path's, in order
	ids   map[coverage]int32
}

type node struct {
	coverage
	arcs []arc
}

// An arc takes one more word.
type arc struct {
	position, to int32
	weight       float64 // the summed probability of the patterns that use it
	logProb      float64 // its share of the weight that leaves its node
}

// leastMonotone is the weight that the monotone path keeps where the patterns claim it all.
const leastMonotone = 0.05

func (l *lattice) build(words int, tags []int32, p *patterns) {
	l.nodes = l.nodes[:0]
	l.ids = make(map[coverage]int32, words)
	for first := range int32(words) + 1 {
		l.nodeOf(coverage{first: first})
	}
	for start := range int32(words) {
		remaining := 1.0
		for length, i := range p.tags.matches(tags[min(int(start), len(tags)):]) {
			if !isPermutation(p.orders[i], length) {
				continue
			}
			from, probability := start, float64(p.probabilities[i])
			for k := range length {
				from = l.addArc(from, start+int32(offsetAt(p.orders[i], k)), probability)
			}
			remaining -= probability
		}
		l.addArc(start, start, max(remaining, leastMonotone))
	}
	for _, n := range l.nodes {
		n.normalize()
	}
}

func (l *lattice) nodeOf(c coverage) int32 {
	id, found := l.ids[c]
	if !found {
		id = int32(len(l.nodes))
		l.ids[c] = id
		l.nodes = append(l.nodes, node{coverage: c})
	}
	return id
}

// addArc adds weight to the arc that takes a word from a node, and returns where that leads.
func (l *lattice) addArc(from, position int32, weight float64) int32 {
	for i := range l.nodes[from].arcs {
		a := &l.nodes[from].arcs[i]
		if a.position == position {
			a.weight += weight
			return a.to
		}
	}
	to := l.nodeOf(l.nodes[from].with(position))
	l.nodes[from].arcs = append(l.nodes[from].arcs, arc{position: position, to: to, weight: weight})
	return to
}

func (n node) normalize() {
	total := 0.0
	for _, a := range n.arcs {
		total += a.weight
	}
	for i := range n.arcs {
		n.arcs[i].logProb = math.Log(n.arcs[i].weight / total)
	}
}
