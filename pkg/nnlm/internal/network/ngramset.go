package network

import (
	"math/bits"
	"slices"
)

// An NGramSet numbers distinct sequences of ids, all of one length, from 0.
type NGramSet struct {
	width int
	ids   []int32 // the sequences, one after another
	slots []int32 // open addressing: a sequence's number plus 1, or 0
	count int
}

// Reset empties s and keeps its memory.
func (s *NGramSet) Reset(width int) {
	if s.slots == nil {
		s.slots = make([]int32, 1024)
	}
	clear(s.slots)
	*s = NGramSet{width: width, ids: s.ids[:0], slots: s.slots}
}

// Len returns the number of distinct sequences.
func (s *NGramSet) Len() int { return s.count }

// At returns sequence i.
func (s *NGramSet) At(i int) []int32 { return s.ids[i*s.width:][:s.width] }

// Last returns the last id of sequence i.
func (s *NGramSet) Last(i int) int32 { return s.ids[(i+1)*s.width-1] }

// Select replaces the sequences with those of these numbers, which may repeat.
// Nothing may be added afterwards, until Reset.
func (s *NGramSet) Select(numbers []int32) {
	ids := make([]int32, 0, len(numbers)*s.width)
	for _, i := range numbers {
		ids = append(ids, s.At(int(i))...)
	}
	s.ids = ids
	s.count = len(numbers)
}

// Add returns the number of a sequence, which it copies if it is new.
func (s *NGramSet) Add(ngram []int32) int32 {
	slot := s.find(ngram)
	if *slot != 0 {
		return *slot - 1
	}
	s.ids = append(s.ids, ngram...)
	s.count++
	*slot = int32(s.count)
	if 3*s.count > len(s.slots) {
		s.slots = make([]int32, 2*len(s.slots))
		for i := range s.count {
			*s.find(s.At(i)) = int32(i + 1)
		}
	}
	return int32(s.count - 1)
}

func (s *NGramSet) find(ngram []int32) *int32 {
	for i := bucket(ngram, len(s.slots)); ; i = (i + 1) & (len(s.slots) - 1) {
		slot := &s.slots[i]
		if *slot == 0 || slices.Equal(s.At(int(*slot-1)), ngram) {
			return slot
		}
	}
}

// bucket hashes ids to a number below n.
func bucket(ids []int32, n int) int {
	var hash uint64
	for _, id := range ids {
		hash = (bits.RotateLeft64(hash, 26) + uint64(id) + 1) * 0x9e3779b97f4a7c15
	}
	high, _ := bits.Mul64(hash, uint64(n))
	return int(high)
}
