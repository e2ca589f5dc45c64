package metric

import (
	"math/bits"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
)

// An ngramTable holds the n-grams of some references, each with the most times
// that it occurs in any one of them. BLEU, NIST and chrF all clip their matches by it.
type ngramTable struct {
	order   int
	slots   []ngramSlot // open addressing; a power of two in size, at most half full
	filled  int
	touched []int32
	found   []match
}

type ngramSlot struct {
	key   symbol
	limit int32 // 0 in a free slot
	seen  int32 // occurrences so far in the text at hand; 0 between texts
}

// A match is an n-gram of a hypothesis that a reference has at least as often.
type match struct {
	slot    int32
	earlier int32 // how often the hypothesis has had this n-gram already
	n       int32 // its length, less one
}

// extend returns the key of an n-gram with one more symbol. The empty n-gram has key 0.
func extend(key, next symbol) symbol {
	high, low := bits.Mul64(key^0xa0761d6478bd642f, next^0xe7037ed1a0b428db)
	return high ^ low
}

// ngramCount returns how many n-grams of length n+1 a text has.
func ngramCount(length, n int) float64 {
	return float64(max(0, length-n))
}

func (t *ngramTable) reset(order int) {
	t.order = order
	t.slots = t.slots[:0]
	t.filled = 0
}

// slotOf returns where key is, or the free slot where it belongs.
func slotOf(slots []ngramSlot, key symbol) int {
	mask := len(slots) - 1
	at := int(key) & mask
	for slots[at].limit != 0 && slots[at].key != key {
		at = (at + 1) & mask
	}
	return at
}

// reserve makes room for more n-grams.
func (t *ngramTable) reserve(more int) {
	size := 2 << bits.Len(uint(t.filled+more))
	if size <= len(t.slots) {
		return
	}
	if t.filled == 0 {
		t.slots = buffer.Resized(t.slots, size)
		clear(t.slots)
		return
	}
	grown := make([]ngramSlot, size, max(size, cap(t.slots)))
	for _, slot := range t.slots {
		if slot.limit != 0 {
			grown[slotOf(grown, slot.key)] = slot
		}
	}
	t.slots = grown
}

// add takes in one reference. A long one goes in pieces, so that the table grows only with its distinct n-grams.
func (t *ngramTable) add(text []symbol) {
	const piece = 1 << 14
	for from := 0; from == 0 || from < len(text); from += piece {
		t.count(text[from:], min(piece, len(text)-from))
	}
	if len(text) <= piece {
		for _, at := range t.touched {
			t.slots[at].seen = 0
		}
		return
	}
	for at := range t.slots {
		t.slots[at].seen = 0
	}
}

// count takes in the n-grams that begin at the first so many symbols.
func (t *ngramTable) count(text []symbol, starts int) {
	t.reserve(starts * t.order)
	slots, touched, filled := t.slots, t.touched[:0], t.filled
	for start := range starts {
		var key symbol
		for _, next := range text[start:min(start+t.order, len(text))] {
			key = extend(key, next)
			at := slotOf(slots, key)
			slot := &slots[at]
			if slot.limit == 0 {
				filled++
			}
			slot.key = key
			slot.seen++
			slot.limit = max(slot.limit, slot.seen)
			touched = append(touched, int32(at))
		}
	}
	t.touched, t.filled = touched, filled
}

// matches returns the clipped matches of a hypothesis, valid until the next call.
func (t *ngramTable) matches(text []symbol) []match {
	slots, found := t.slots, slices.Grow(t.found[:0], len(text)*t.order)
	for start := range text {
		var key symbol
		for n, next := range text[start:min(start+t.order, len(text))] {
			key = extend(key, next)
			at := slotOf(slots, key)
			slot := &slots[at]
			if slot.limit == 0 {
				break // no longer n-gram that starts so can be there
			}
			if slot.seen < slot.limit {
				found = append(found, match{int32(at), slot.seen, int32(n)})
				slot.seen++
			}
		}
	}
	for _, m := range found {
		slots[m.slot].seen = 0
	}
	t.found = found
	return found
}
