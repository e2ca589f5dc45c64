package bpe

import "container/heap"

// none stands for no token, and no neighbour.
const none = -1

type vocabulary struct {
	bytes  [256]int32 // a byte that has no token is left out, as tokenizers does
	merges map[[2]int32]rule
	whole  map[string]int32 // pieces that are one token whatever the merges say; nil unless ignore_merges is set
}

type rule struct{ rank, result int32 }

// A merger is the scratch space for joining the bytes of a piece.
type merger struct {
	symbols []symbol // one for each byte that has a token
	queue   candidates
}

type symbol struct {
	id             int32 // none once it is a part of the one before
	start          int   // in the piece
	previous, next int
}

// A candidate is a rule that fitted a symbol and the next when it was queued.
type candidate struct {
	rule
	at int
}

// merge applies the rules in the order of their ranks, each from the left. It gives emit all of the piece.
func (m *merger) merge(v *vocabulary, piece string, emit func(id int32, text string)) {
	if id, found := v.whole[piece]; found {
		emit(id, piece)
		return
	}
	m.symbols = m.symbols[:0]
	for i := range len(piece) {
		if id := v.bytes[piece[i]]; id != none {
			m.symbols = append(m.symbols, symbol{id, i, len(m.symbols) - 1, len(m.symbols) + 1})
		}
	}
	last := len(m.symbols)
	m.symbols = append(m.symbols, symbol{id: none, start: len(piece)})
	for at := range last {
		m.consider(v, at)
	}
	for len(m.queue) > 0 {
		best := heap.Pop(&m.queue).(candidate)
		if current, fits := m.ruleAt(v, best.at); !fits || current != best.rule {
			continue
		}
		left := &m.symbols[best.at]
		right := &m.symbols[left.next]
		left.id, left.next, right.id = best.result, right.next, none
		m.symbols[left.next].previous = best.at
		m.consider(v, best.at)
		if left.previous != none {
			m.consider(v, left.previous)
		}
	}
	emit(none, piece[:m.symbols[0].start])
	for at := 0; at != last; at = m.symbols[at].next {
		s := m.symbols[at]
		emit(s.id, piece[s.start:m.symbols[s.next].start])
	}
}

func (m *merger) ruleAt(v *vocabulary, at int) (rule, bool) {
	left := m.symbols[at]
	r, found := v.merges[[2]int32{left.id, m.symbols[left.next].id}]
	return r, found
}

func (m *merger) consider(v *vocabulary, at int) {
	if r, fits := m.ruleAt(v, at); fits {
		heap.Push(&m.queue, candidate{r, at})
	}
}

type candidates []candidate

func (c candidates) Len() int      { return len(c) }
func (c candidates) Swap(i, j int) { c[i], c[j] = c[j], c[i] }
func (c *candidates) Push(x any)   { *c = append(*c, x.(candidate)) }

func (c candidates) Less(i, j int) bool {
	return c[i].rank < c[j].rank || c[i].rank == c[j].rank && c[i].at < c[j].at
}

func (c *candidates) Pop() any {
	last := (*c)[len(*c)-1]
	*c = (*c)[:len(*c)-1]
	return last
}
