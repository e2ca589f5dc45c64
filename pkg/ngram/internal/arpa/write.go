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

// Write writes t as an ARPA file, with tabs between the fields and the n-grams
// in sorted order, so that strict readers accept it too.
func Write(w io.Writer, t *trie.Trie) error {
	out := bufio.NewWriter(w) // it keeps the first error for Flush
	fmt.Fprintln(out, dataMark)
	for k, level := range t.Levels {
		fmt.Fprintf(out, "ngram %d=%d\n", k+1, len(level.Words))
	}
	for k, level := range t.Levels {
		fmt.Fprintf(out, "\n%s\n", heading(k+1))
		format := func(from int) *[]byte {
			text := buffers.Get().(*[]byte)
			*text = appendEntries((*text)[:0], t, k, from, min(from+entriesPerBlock, len(level.Words)))
			return text
		}
		for text := range parallel.Map(blocks(len(level.Words)), format) {
			if _, err := out.Write(*text); err != nil {
				return err
			}
			buffers.Put(text)
		}
	}
	fmt.Fprintf(out, "\n%s\n", endMark)
	return out.Flush()
}

const entriesPerBlock = 8192

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func blocks(entries int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; from < entries; from += entriesPerBlock {
			if !yield(from) {
				return
			}
		}
	}
}

// appendEntries appends the lines of a range of the n-grams of level k.
func appendEntries(text []byte, t *trie.Trie, k, from, to int) []byte {
	level := &t.Levels[k]
	path := t.Path(k, uint32(from))
	for i := from; i < to; i++ {
		path[k] = uint32(i)
		for j := k - 1; j >= 0; j-- {
			for t.Levels[j].Children[path[j]+1] <= path[j+1] {
				path[j]++
			}
		}
		text = append(appendNumber(text, level.LogProb[i]), '\t')
		text = appendWords(text, t, path)
		if level.Backoff != nil && level.Backoff[i] != 0 {
			text = appendNumber(append(text, '\t'), level.Backoff[i])
		}
		text = append(text, '\n')
	}
	return text
}

func appendWords(text []byte, t *trie.Trie, path []uint32) []byte {
	for k, at := range path {
		text = append(append(text, t.Vocab[t.Levels[k].Words[at]]...), ' ')
	}
	return text[:len(text)-1]
}

// appendNumber writes the fewest digits that read back as the same number.
func appendNumber(text []byte, x float32) []byte {
	return strconv.AppendFloat(text, float64(x), 'f', -1, 32)
}
