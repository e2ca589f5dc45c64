package vocab

import "encoding/binary"

// SnippetSize is the most bytes that a Snippet holds.
const SnippetSize = 16

// A Snippet is a few bytes of text, padded with zeros. Unlike a string, it is
// compared and hashed without a loop.
type Snippet struct{ low, high uint64 }

// Cut returns the first n bytes of text, which must have SnippetSize or more.
func Cut(text []byte, n int) Snippet { return load(text).first(n) }

func load(text []byte) Snippet {
	text = text[:SnippetSize]
	return Snippet{binary.LittleEndian.Uint64(text), binary.LittleEndian.Uint64(text[8:])}
}

func (s Snippet) first(n int) Snippet {
	mask := &masks[n]
	return Snippet{s.low & mask.low, s.high & mask.high}
}

var masks = func() (masks [SnippetSize + 1]Snippet) {
	for n := range masks {
		masks[n] = Snippet{1<<(8*n) - 1, 1<<(8*max(n-8, 0)) - 1}
	}
	return masks
}()
