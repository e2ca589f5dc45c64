package kenlm

import (
	"math"
	"math/bits"
	"sort"
)

// A trie's children of an n-gram have one more word at its start, and are sorted by that.
type trie struct {
	unigrams []byte // each a log probability, a back-off weight, and where its children begin, in 8 bytes
	levels   []level
}

const trieUnigramBytes = 16

// A level is the n-grams of one higher order, packed in bits: a word, the values, and the low bits of where its children begin.
type level struct {
	data  []byte
	count uint64

	wordBits, entryBits     uint64
	logProb, backoff, child field
	highBits                []byte // for each value of the child's remaining bits, the first n-gram to have it, in 8 bytes
}

// A field is some bits of each entry. In a quantised model, those of a value are an index into its bins.
type field struct {
	at, bits uint64
	bins     []byte
}

func readTrie(in *cursor, kind uint32, counts []uint64) (*trie, error) {
	in.take(8 + 8*counts[0]) // the words' hashes
	t := &trie{levels: make([]level, len(counts)-1)}
	if err := t.readValueFields(in, kind == quantizedTrie || kind == quantizedCompressedTrie); err != nil {
		return nil, err
	}
	t.unigrams = in.take((counts[0] + 2) * trieUnigramBytes)
	for k := range t.levels {
		l := &t.levels[k]
		l.count, l.wordBits = counts[k+1], uint64(bits.Len64(counts[0]))
		l.child.at = l.logProb.bits + l.backoff.bits
		if k+1 < len(t.levels) {
			if err := l.readChildField(in, counts[k+2], kind >= compressedTrie); err != nil {
				return nil, err
			}
		}
		l.entryBits = l.wordBits + l.child.at + l.child.bits
		l.data = in.take(((l.count+1)*l.entryBits+7)/8 + 8)
	}
	return t, nil
}

// readValueFields returns an error only with the cursor short.
func (t *trie) readValueFields(in *cursor, quantized bool) error {
	logProb, backoff := field{at: 0, bits: 31}, field{at: 31, bits: 32}
	if quantized {
		const version, mostBits = 2, 25
		head := in.take(8)
		logProb, backoff = field{at: uint64(head[2]), bits: uint64(head[1])}, field{bits: uint64(head[2])}
		if !in.short && (head[0] != version || max(head[1], head[2]) > mostBits) {
			in.short = true
			return unread("has version %d of quantisation, in %d and %d bits", head[0], head[1], head[2])
		}
	}
	for k := range t.levels {
		l := &t.levels[k]
		l.logProb, l.backoff = logProb, backoff
		if k+1 == len(t.levels) {
			l.logProb.at, l.backoff = 0, field{}
		}
		for _, f := range []*field{&l.logProb, &l.backoff} {
			if quantized && f.bits > 0 {
				f.bins = in.take(4 << f.bits)
			}
		}
	}
	return nil
}

// readChildField finds how many bits a compressed trie leaves in its entries (Raj and Whittaker 2003).
// The file has only the most that may be taken out, and the number is that which makes it smallest.
func (l *level) readChildField(in *cursor, children uint64, compressed bool) error {
	all := uint64(bits.Len64(children))
	l.child.bits = all
	if !compressed {
		return nil
	}
	padding := uint64(-in.at & 7)
	head := in.take(padding + 8)
	if head[0] != 0 {
		in.short = true
		return unread("has version %d of pointer compression", head[0])
	}
	size := func(kept uint64) uint64 { return children>>kept*64 + (l.count+1)*kept }
	for out := range min(all, uint64(head[1])) + 1 {
		if size(all-out) < size(l.child.bits) {
			l.child.bits = all - out
		}
	}
	l.highBits = in.take(8 * (children>>l.child.bits + 1))
	in.take(7 - padding)
	return nil
}

func (l *level) bitsAt(offset, count uint64) uint64 {
	return little.Uint64(l.data[offset/8:]) >> (offset % 8) & (1<<count - 1)
}

func (l *level) word(i uint64) uint32 { return uint32(l.bitsAt(i*l.entryBits, l.wordBits)) }

func (l *level) read(i uint64, f field) uint64 {
	return l.bitsAt(i*l.entryBits+l.wordBits+f.at, f.bits)
}

func (l *level) value(i uint64, f field) uint32 {
	if f.bins != nil {
		return little.Uint32(f.bins[4*l.read(i, f):])
	}
	return uint32(l.read(i, f))
}

// values returns those of n-gram i of a length.
func (t *trie) values(length int, i uint64) (logProb, backoff float32) {
	if length == 1 {
		return floatAt(t.unigrams, i*trieUnigramBytes), floatAt(t.unigrams, i*trieUnigramBytes+4)
	}
	l := &t.levels[length-2]
	return logProbOf(l.value(i, l.logProb)), math.Float32frombits(l.value(i, l.backoff))
}

// children returns where those of n-gram i lie, which even in a damaged file is within the next level.
func (t *trie) children(length int, i uint64) (from, to uint64) {
	to = min(t.firstChild(length, i+1), t.levels[length-1].count)
	return min(t.firstChild(length, i), to), to
}

func (t *trie) firstChild(length int, i uint64) uint64 {
	if length == 1 {
		return little.Uint64(t.unigrams[i*trieUnigramBytes+8:])
	}
	l := &t.levels[length-2]
	after := sort.Search(len(l.highBits)/8, func(high int) bool { return little.Uint64(l.highBits[8*high:]) > i })
	return uint64(max(after-1, 0))<<l.child.bits | l.read(i, l.child)
}

func (t *trie) Endings(words []uint32, backoffs []float32) Ending {
	longest := Ending{Length: 1, Index: uint64(words[0])}
	for {
		logProb, backoff := t.values(longest.Length, longest.Index)
		longest.LogProb = logProb
		if longest.Length <= len(backoffs) {
			backoffs[longest.Length-1] = backoff
		}
		if longest.Length == len(words) {
			return longest
		}
		l, word := &t.levels[longest.Length-1], words[longest.Length]
		from, to := t.children(longest.Length, longest.Index)
		at := from + uint64(sort.Search(int(to-from), func(i int) bool { return l.word(from+uint64(i)) >= word }))
		if at == to || l.word(at) != word {
			return longest
		}
		longest.Length++
		longest.Index = at
	}
}
