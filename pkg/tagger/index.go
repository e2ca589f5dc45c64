package tagger

import (
	"maps"
	"math/bits"
	"slices"
)

// A key stands for a word or a feature. With 64 bits, two of a million keys are
// the same in one model out of 30 million. Model files hold keys, so a change
// to how they are made needs a new version.
type key uint64

// keyOf is the FNV-1a hash.
func keyOf(text string) key {
	k := emptyKey
	for i := range len(text) {
		k = k.withByte(text[i])
	}
	return k
}

const emptyKey key = 0xcbf29ce484222325

func (k key) withByte(b byte) key { return (k ^ key(b)) * 0x100000001b3 }

// with returns the key of a pair.
func (k key) with(other key) key {
	k = (k + 0x2545f4914f6cdd1d) * 0x9e3779b97f4a7c15
	return k ^ k>>29 ^ other
}

// An index is a hash table that is used as it lies in the model file. It has
// linear probing, a power of two of slots, and at least one that is free.
type index []slot

type slot struct {
	key   key
	value uint64 // 0 in a free slot
}

// newIndex takes values that are not 0.
func newIndex(values map[key]uint64) index {
	x := make(index, 1<<bits.Len(uint(len(values)*3/2)))
	for _, k := range slices.Sorted(maps.Keys(values)) {
		*x.slot(k) = slot{k, values[k]}
	}
	return x
}

// find returns the value of a key, or 0.
func (x index) find(k key) uint64 { return x.slot(k).value }

func (x index) slot(k key) *slot {
	for i := uint64(k) * 0x9e3779b97f4a7c15 >> 32; ; i++ {
		s := &x[i&uint64(len(x)-1)]
		if s.key == k || s.value == 0 {
			return s
		}
	}
}

// valid reports whether every search ends, and every value is allowed.
func (x index) valid(allowed func(value uint64) bool) bool {
	free := false
	for _, s := range x {
		if s.value == 0 {
			free = true
		} else if !allowed(s.value) {
			return false
		}
	}
	return free && bits.OnesCount(uint(len(x))) == 1
}
