package align

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/corpus"
)

// Two ids that no sentence has inside it stand for words of our own.
const (
	emptyWord  = corpus.Start // opens every sentence, and translates as the words that have no link
	unseenWord = corpus.End   // is in no entry
)

// A Direction says which side's words are predicted from the other's.
type Direction int

// The two directions.
const (
	Forward Direction = iota // p(target word | source word)
	Inverse                  // p(source word | target word)
)

var directions = [...]Direction{Forward, Inverse}

// floor is the least probability of one word given another, and that of every pair with no entry.
const floor = 1e-7

// An entry is a target word in the row of a source word.
type entry struct {
	target      int32
	probability [2]float32 // by Direction
}

// A table is the lexical probabilities of both directions. Each source word has a row of slots, which is an ordered
// hash table (Amble and Knuth 1974): a search stops at the first id that is not lower. Frequent words have low ids,
// so most searches end at once, with or without success.
type table struct {
	offsets     []int64      // of each row, and of the end; a row's size is a power of two
	targets     []int32      // by slot; every row has a vacant one
	probability [][2]float32 // by slot, then by Direction
}

const (
	vacant = math.MaxInt32
	noSlot = 0 // lies before the rows, and holds the floor
)

// newTable takes the entries of each source word, and sorts them.
func newTable(rows [][]entry) *table {
	t := &table{offsets: make([]int64, len(rows)+1)}
	t.offsets[0] = noSlot + 1
	for source, entries := range rows {
		t.offsets[source+1] = t.offsets[source] + 1<<bits.Len(uint(len(entries)*3/2))
	}
	t.targets = make([]int32, t.offsets[len(rows)])
	t.probability = make([][2]float32, len(t.targets))
	for slot := range t.targets {
		t.set(slot, entry{target: vacant})
	}
	for source, entries := range rows {
		slices.SortFunc(entries, func(a, b entry) int { return int(a.target - b.target) })
		first, row := t.row(uint32(source))
		for _, e := range entries {
			t.set(first+search(row, e.target), e)
		}
	}
	return t
}

func (t *table) set(slot int, e entry) {
	t.targets[slot] = e.target
	for _, d := range directions {
		t.probability[slot][d] = max(e.probability[d], floor)
	}
}

// row returns the slots of a source word, and the number of the first.
func (t *table) row(source uint32) (first int, row []int32) {
	return int(t.offsets[source]), t.targets[t.offsets[source]:t.offsets[source+1]]
}

// search returns the place in a row where target is, if it is there at all.
func search(row []int32, target int32) int {
	const goldenRatio = 0x9e3779b9
	place := int(uint64(uint32(target)*goldenRatio) * uint64(len(row)) >> 32)
	for row[place] < target {
		place = (place + 1) & (len(row) - 1)
	}
	return place
}

// find sets slots to those of a source word with each of the targets.
func (t *table) find(slots []int, source uint32, targets []uint32) {
	first, row := t.row(source)
	slots = slots[:len(targets)]
	for j, target := range targets {
		place := search(row, int32(target))
		found := 0 // as a factor, since a branch here would be guessed wrong half the time
		if row[place] == int32(target) {
			found = 1
		}
		slots[j] = found * (first + place)
	}
}

// entries yields those of a source word, each with its slot.
func (t *table) entries(source int) iter.Seq2[int, entry] {
	return func(yield func(int, entry) bool) {
		first, row := t.row(uint32(source))
		for place, target := range row {
			slot := first + place
			if target != vacant && !yield(slot, entry{target, t.probability[slot]}) {
				return
			}
		}
	}
}
