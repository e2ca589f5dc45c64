package vocab

import (
	"math/bits"

	"github.com/shortlist-mt/shortlist/internal/compute/bytewise"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// Absent is the id of a word that a Table lacks.
const Absent = -1

// A Table finds the ids of words faster than a map would, since nearly every
// word fits in a Snippet. Once filled, it is safe for concurrent use.
type Table struct {
	slots []slot // open addressing, at most half full
	shift uint
	long  map[string]int32 // the words that have no key
}

type slot struct {
	key       Snippet // a word under SnippetSize bytes, with no control characters; zero if the slot is free
	idPlusOne int32   // so that a free slot answers Absent
}

// NewTable returns an empty table with room for so many words.
func NewTable(size int) *Table {
	width := bits.Len(uint(2*size + 1))
	return &Table{slots: make([]slot, 1<<width), shift: uint(64 - width), long: map[string]int32{}}
}

// TableOf is [IDs] as a Table. It has room for the words before first too.
func TableOf(words []string, first int) *Table {
	aliases := aliasesOf(words, first)
	t := NewTable(len(words) + len(aliases))
	for id := first; id < len(words); id++ {
		t.Add(words[id], int32(id))
	}
	for _, a := range aliases {
		if t.ID(a.word) == Absent {
			t.Add(a.word, a.id)
		}
	}
	return t
}

// Add gives a word its id. The words that are added first are the quickest to find.
func (t *Table) Add(word string, id int32) {
	if k, ok := keyOf(word); ok {
		*t.find(k) = slot{k, id + 1}
	} else {
		t.long[word] = id
	}
}

// ID returns a word's id, or Absent.
func (t *Table) ID(word string) int32 {
	if k, ok := keyOf(word); ok {
		return t.find(k).idPlusOne - 1
	}
	if id, ok := t.long[word]; ok {
		return id
	}
	return Absent
}

// Padding must follow the text that is given to Next.
const Padding = "                  "

// Next returns the id of the first word of text, and where that word ends. The
// end is 0 if there is no word. It is quickest where one space comes first.
func (t *Table) Next(text []byte) (id int32, end int) {
	k, length := cutKey(text[1:])
	if text[0] == ' ' && 0 < length && length < SnippetSize && text[1+length] == ' ' {
		return t.find(k).idPlusOne - 1, 1 + length
	}
	start, limit := 0, len(text)-len(Padding)
	for start < limit && textio.IsSpace(text[start]) {
		start++
	}
	if start == limit {
		return Absent, 0
	}
	end = start
	for !textio.IsSpace(text[end]) {
		end++
	}
	return t.ID(string(text[start:end])), end
}

// find returns the slot that holds k, or else the free one where it belongs.
func (t *Table) find(k Snippet) *slot {
	for i := (k.low*0x9e3779b97f4a7c15 + k.high*0xc2b2ae3d27d4eb4f) >> (t.shift & 63); ; i++ {
		s := &t.slots[i&uint64(len(t.slots)-1)]
		if s.key == k || s.key.low == 0 {
			return s
		}
	}
}

func keyOf(word string) (k Snippet, ok bool) {
	var padded [SnippetSize]byte
	copy(padded[:], word)
	k, length := cutKey(padded[:])
	return k, length == len(word) && 0 < length && length < SnippetSize
}

// cutKey returns what comes before the first space or control character in the
// first SnippetSize bytes of text.
func cutKey(text []byte) (k Snippet, length int) {
	whole := load(text)
	length = bytewise.First(bytewise.Below(whole.low, ' '+1))
	length += bytewise.First(bytewise.Below(whole.high, ' '+1)) & -(length / 8)
	return whole.first(length), length
}
