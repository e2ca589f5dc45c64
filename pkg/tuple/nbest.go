package tuple

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// lists finds the best paths to each hypothesis, one more at a time as they are
// asked for (Huang and Chiang 2005, algorithm 3). A path whose words a better
// path to the same hypothesis has is dropped there, so distinct translations
// cost no more than their own paths.
type lists struct {
	hypotheses []hypothesis
	edges      []edge
	byID       []list
	seen       map[uint64]struct{} // a hypothesis and the words of a path to it
}

type list struct {
	paths      []path
	candidates candidates
	started    bool
	taken      *path // the last candidate, whose successor is not among them yet
}

// A path is an edge, after the path of some rank to the hypothesis that the edge leaves.
type path struct {
	edge, rank int32
	score      float64
	words      uint64 // a hash
}

func (l *lists) reset(hypotheses []hypothesis, edges []edge) {
	l.hypotheses, l.edges = hypotheses, edges
	l.byID = append(l.byID[:0], make([]list, len(hypotheses))...)
	l.byID[0] = list{paths: []path{{edge: noEdge}}, started: true}
	if l.seen == nil {
		l.seen = map[uint64]struct{}{}
	}
	clear(l.seen)
}

// path returns the path of that rank, from 0, to a hypothesis.
func (l *lists) path(id, rank int32) (p path, found bool) {
	list := &l.byID[id]
	if !list.started {
		l.start(id)
	}
	for int(rank) >= len(list.paths) {
		if list.taken != nil {
			l.offerSuccessor(list)
		}
		if len(list.candidates) == 0 {
			return p, false
		}
		best := list.candidates.pop()
		list.taken = &best
		best.words = l.wordsOf(best)
		key := mix(best.words, uint64(id))
		if _, repeated := l.seen[key]; !repeated {
			l.seen[key] = struct{}{}
			list.paths = append(list.paths, best)
		}
	}
	return list.paths[rank], true
}

// start makes a candidate of each edge, after the best path to it.
func (l *lists) start(id int32) {
	list := &l.byID[id]
	list.started = true
	for i := l.hypotheses[id].lastEdge; i != noEdge; i = l.edges[i].previous {
		e := &l.edges[i]
		list.candidates.push(path{edge: i, score: l.hypotheses[e.from].score + e.gain})
	}
}

func (l *lists) offerSuccessor(list *list) {
	taken := *list.taken
	list.taken = nil
	e := &l.edges[taken.edge]
	if before, found := l.path(e.from, taken.rank+1); found {
		list.candidates.push(path{edge: taken.edge, rank: taken.rank + 1, score: before.score + e.gain})
	}
}

func (l *lists) wordsOf(p path) uint64 {
	e := &l.edges[p.edge]
	before, _ := l.path(e.from, p.rank)
	words := before.words
	if e.option != nil {
		for _, word := range e.option.words {
			words = mix(words, maphash.String(wordSeed, word))
		}
	}
	return words
}

// appendEdges appends the edges of a path, from the first.
func (l *lists) appendEdges(edges []*edge, p path) []*edge {
	for p.edge != noEdge {
		e := &l.edges[p.edge]
		edges = append(edges, e)
		p = l.byID[e.from].paths[p.rank]
	}
	slices.Reverse(edges)
	return edges
}

var wordSeed = maphash.MakeSeed()

func mix(hash, next uint64) uint64 {
	high, low := bits.Mul64(hash^0xa0761d6478bd642f, next^0xe7037ed1a0b428db)
	return high ^ low
}

// candidates are a binary heap with the best path on top. container/heap would allocate for each.
type candidates []path

func (c *candidates) push(p path) {
	heap := append(*c, p)
	for i := len(heap) - 1; i > 0 && heap[i].score > heap[(i-1)/2].score; i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
	*c = heap
}

func (c *candidates) pop() path {
	heap := *c
	best := heap[0]
	heap[0] = heap[len(heap)-1]
	heap = heap[:len(heap)-1]
	for i, child := 0, 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].score > heap[child].score {
			child++
		}
		if heap[i].score >= heap[child].score {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	*c = heap
	return best
}
