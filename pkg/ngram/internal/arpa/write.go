package arpa

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"strconv"
	"sync"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

// A Block appends the lines of some n-grams to text. Several run at once.
type Block func(text []byte) []byte

// BlockSize is how many n-grams a block should have.
const BlockSize = 8192

// WriteBlocks writes an ARPA file that has so many n-grams of each order.
func WriteBlocks(w io.Writer, sizes []int, blocks func(level int) iter.Seq[Block]) error {
	out := bufio.NewWriter(w) // it keeps the first error for Flush
	fmt.Fprintln(out, dataMark)
	for k, size := range sizes {
		fmt.Fprintf(out, "ngram %d=%d\n", k+1, size)
	}
	format := func(block Block) *[]byte {
		text := buffers.Get().(*[]byte)
		*text = block((*text)[:0])
		return text
	}
	for k := range sizes {
		fmt.Fprintf(out, "\n%s\n", heading(k+1))
		for text := range parallel.Map(blocks(k), format) {
			if _, err := out.Write(*text); err != nil {
				return err
			}
			buffers.Put(text)
		}
	}
	fmt.Fprintf(out, "\n%s\n", endMark)
	return out.Flush()
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Write writes t as an ARPA file, with the n-grams in sorted order, so that strict readers accept it too.
func Write(w io.Writer, t *trie.Trie) error {
	return WriteBlocks(w, t.Sizes(), func(k int) iter.Seq[Block] {
		return func(yield func(Block) bool) {
			size := len(t.Levels[k].Words)
			for from := 0; from < size; from += BlockSize {
				if !yield(func(text []byte) []byte { return appendEntries(text, t, k, from, min(from+BlockSize, size)) }) {
					return
				}
			}
		}
	})
}

// appendEntries appends the lines of a range of the n-grams of level k.
func appendEntries(text []byte, t *trie.Trie, k, from, to int) []byte {
	level := &t.Levels[k]
	for i, words := range t.NGrams(k, from, to) {
		backoff := float32(0)
		if level.Backoff != nil {
			backoff = level.Backoff[i]
		}
		text = AppendEntry(text, t.Vocab, words, level.LogProb[i], backoff)
	}
	return text
}

// AppendEntry appends the line of one n-gram, with tabs between its fields.
func AppendEntry(text []byte, vocab []string, words []uint32, logProb, backoff float32) []byte {
	text = append(appendNumber(text, logProb), '\t')
	text = appendWords(text, vocab, words)
	if backoff != 0 {
		text = appendNumber(append(text, '\t'), backoff)
	}
	return append(text, '\n')
}

func appendWords(text []byte, vocab []string, words []uint32) []byte {
	for _, word := range words {
		text = append(append(text, vocab[word]...), ' ')
	}
	return text[:len(text)-1]
}

// appendNumber writes the fewest digits that read back as the same number.
func appendNumber(text []byte, x float32) []byte {
	return strconv.AppendFloat(text, float64(x), 'f', -1, 32)
}
