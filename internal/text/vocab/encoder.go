// Package vocab turns sentences into word ids.
package vocab

import "github.com/shortlist-mt/shortlist/internal/text/textio"

// An Encoder encodes one sentence after another. Neighbours in an N-best list
// mostly differ in a few words, so it looks up only the stretch between their
// common beginning and their common ending.
type Encoder struct {
	IDs     map[string]int32
	Unknown int32 // the id of words not in IDs

	last, next encoded
}

type encoded struct {
	text string
	ids  []int32
	ends []int // where each word stops in text
}

// Reset forgets the previous sentence.
func (e *Encoder) Reset() {
	e.last = encoded{ids: e.last.ids[:0], ends: e.last.ends[:0]}
}

// Encode returns the ids of the words of text, valid until the next call. The
// first head and the last tail of them are also the previous sentence's first
// and last; the two stretches overlap in neither sentence.
func (e *Encoder) Encode(text string) (ids []int32, head, tail int) {
	last, next := &e.last, &e.next
	prefix := commonPrefix(text, last.text)
	for head < len(last.ends) && last.ends[head] < prefix {
		head++
	}
	next.text = text
	next.ids = append(next.ids[:0], last.ids[:head]...)
	next.ends = append(next.ends[:0], last.ends[:head]...)

	// A word is in the common ending if the space after the word before it is.
	sharedFrom := len(last.text) - commonSuffix(text[prefix:], last.text[prefix:])
	resume := len(last.ends)
	for resume > head+1 && last.ends[resume-2] >= sharedFrom {
		resume--
	}
	shift := len(text) - len(last.text)
	start, stop := 0, len(text)
	if head > 0 {
		start = last.ends[head-1]
	}
	tail = len(last.ends) - resume
	if tail > 0 {
		stop = last.ends[resume-1] + shift
	}

	for word, rest := textio.NextWord(text[start:stop]); word != ""; word, rest = textio.NextWord(rest) {
		id, known := e.IDs[word]
		if !known {
			id = e.Unknown
		}
		next.ids = append(next.ids, id)
		next.ends = append(next.ends, stop-len(rest))
	}
	next.ids = append(next.ids, last.ids[resume:]...)
	for _, end := range last.ends[resume:] {
		next.ends = append(next.ends, end+shift)
	}
	e.last, e.next = e.next, e.last
	return e.last.ids, head, tail
}

func commonPrefix(a, b string) int {
	n, limit := 0, min(len(a), len(b))
	for n+8 <= limit && a[n:n+8] == b[n:n+8] {
		n += 8
	}
	for n < limit && a[n] == b[n] {
		n++
	}
	return n
}

func commonSuffix(a, b string) int {
	i, j := len(a), len(b)
	for i >= 8 && j >= 8 && a[i-8:i] == b[j-8:j] {
		i, j = i-8, j-8
	}
	for i > 0 && j > 0 && a[i-1] == b[j-1] {
		i, j = i-1, j-1
	}
	return len(a) - i
}
