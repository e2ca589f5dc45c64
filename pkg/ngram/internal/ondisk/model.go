package ondisk

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/arpa"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/smooth"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

// A Model lies in temporary files until it is closed.
type Model struct {
	Vocab  []string
	levels []level
}

// A level has a row in each file for each of its n-grams, in order.
type level struct {
	ngrams   rows // its words, and its log probability
	contexts rows // its back-off weight, and where its children end; no file at the highest order
}

// A levelWriter fills one level's ngrams, and the contexts of the level below.
type levelWriter struct {
	ngrams, contexts rows
	parents          *rowReader // those that have no row in contexts yet; nil below the unigrams
	row, contextRow  []uint32
}

func (m *Model) newLevel(length int) (w *levelWriter, err error) {
	w = &levelWriter{row: make([]uint32, length+1), contextRow: make([]uint32, 2)}
	w.ngrams, err = newRows(length + 1)
	m.levels = append(m.levels, level{ngrams: w.ngrams})
	if err == nil && length > 1 {
		below := &m.levels[length-2]
		below.contexts, err = newRows(2)
		w.contexts, w.parents = below.contexts, below.ngrams.reader()
	}
	return w, err
}

// add takes the words after one context.
func (w *levelWriter) add(context, words []uint32, logProbs []float32, backoff float32) {
	kept := uint32(0)
	copy(w.row, context)
	for i, word := range words {
		if !smooth.Pruned(logProbs[i]) {
			w.row[len(context)], w.row[len(context)+1] = word, math.Float32bits(logProbs[i])
			w.ngrams.add(w.row)
			kept++
		}
	}
	if kept == 0 || w.parents == nil {
		return
	}
	for parent := w.parents.peek(); parent != nil; parent = w.parents.peek() {
		if slices.Equal(parent[:len(context)], context) {
			w.addContext(backoff, kept)
			return
		}
		w.addContext(0, 0)
	}
}

func (w *levelWriter) addContext(backoff float32, children uint32) {
	w.contextRow[0] = math.Float32bits(backoff)
	w.contextRow[1] += children
	w.contexts.add(w.contextRow)
	w.parents.skip()
}

func (w *levelWriter) finish() error {
	if w.parents == nil {
		return w.ngrams.Flush()
	}
	for w.parents.peek() != nil {
		w.addContext(0, 0)
	}
	return cmp.Or(w.parents.err, w.ngrams.Flush(), w.contexts.Flush())
}

// Close removes the files.
func (m *Model) Close() (err error) {
	for _, l := range m.levels {
		err = errors.Join(err, l.ngrams.Close(), l.contexts.Close())
	}
	return err
}

func (m *Model) sizes() (sizes []int) {
	for _, l := range m.levels {
		sizes = append(sizes, l.ngrams.count())
	}
	return sizes
}

// WriteARPA writes what [arpa.Write] would.
func (m *Model) WriteARPA(w io.Writer) error {
	var readErr error
	blocks := func(k int) iter.Seq[arpa.Block] {
		return func(yield func(arpa.Block) bool) {
			readErr = cmp.Or(readErr, m.yieldBlocks(m.levels[k], yield))
		}
	}
	return cmp.Or(arpa.WriteBlocks(w, m.sizes(), blocks), readErr)
}

func (m *Model) yieldBlocks(l level, yield func(arpa.Block) bool) error {
	in, contextsIn := l.ngrams.reader(), &rowReader{}
	if l.contexts.File != nil {
		contextsIn = l.contexts.reader()
	}
	for length := l.ngrams.width - 1; in.left > 0 && in.err == nil; {
		ngrams, contexts := in.read(make([]uint32, arpa.BlockSize*in.width)), make([]uint32, arpa.BlockSize*2)
		if contextsIn.left > 0 {
			contextsIn.read(contexts)
		}
		block := func(text []byte) []byte {
			for i := range len(ngrams) / (length + 1) {
				row := ngrams[i*(length+1):]
				logProb, backoff := math.Float32frombits(row[length]), math.Float32frombits(contexts[2*i])
				text = arpa.AppendEntry(text, m.Vocab, row[:length], logProb, backoff)
			}
			return text
		}
		if !yield(block) {
			break
		}
	}
	return cmp.Or(in.err, contextsIn.err)
}

// WriteBinary writes what [trie.Trie.WriteBinary] would.
func (m *Model) WriteBinary(w io.Writer, reading string) error {
	return trie.WriteArrays(w, m.Vocab, reading, m.sizes(), func(out io.Writer, k int) error {
		l := m.levels[k]
		err := cmp.Or(l.ngrams.writeColumn(out, k), l.ngrams.writeColumn(out, k+1))
		if err != nil || l.contexts.File == nil {
			return err
		}
		err = l.contexts.writeColumn(out, 0)
		_, startErr := out.Write(make([]byte, 4)) // where the first n-gram's children begin
		return cmp.Or(err, startErr, l.contexts.writeColumn(out, 1))
	})
}

func (r rows) writeColumn(out io.Writer, column int) error {
	in := r.reader()
	for in.left > 0 && in.err == nil {
		all := in.read(in.buffer)
		count := len(all) / r.width
		for i := range count {
			all[i] = all[i*r.width+column]
		}
		if _, err := out.Write(mapped.Bytes(all[:count])); err != nil {
			return err
		}
	}
	return in.err
}
