package trie

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
)

// Magic begins a binary file. After it come little-endian 32-bit values:
//
//	the format's version, the order, the vocabulary's size in bytes
//	the number of n-grams of each order
//	from version 2: the size of Reading in bytes, and its text, with zeros up to a multiple of 4
//	the vocabulary: each word and a line feed, then zeros up to a multiple of 4
//	each level's Words and LogProb and, below the highest, Backoff and Children
//	the CRC-32C of everything before
const Magic = "shortlist ngram\n"

const version = 2

var errCutOff = errors.New("the model is cut off or damaged: it is not the size that its header claims; " +
	"copy or make it again")

func damaged(cause string) error {
	return fmt.Errorf("the model is damaged: %s; copy or make it again", cause)
}

// WriteBinary writes the file that Load reads.
func (t *Trie) WriteBinary(w io.Writer) error {
	return WriteArrays(w, t.Vocab, t.Reading, t.Sizes(), func(out io.Writer, k int) error {
		l := t.Levels[k]
		return mapped.WriteParts(out,
			mapped.Bytes(l.Words), mapped.Bytes(l.LogProb), mapped.Bytes(l.Backoff), mapped.Bytes(l.Children))
	})
}

// WriteArrays writes such a file, and leaves the arrays of each level to writeLevel.
func WriteArrays(w io.Writer, words []string, reading string, sizes []int, writeLevel func(io.Writer, int) error) error {
	vocab := []byte(strings.Join(words, "\n") + "\n")
	if uint64(len(vocab)) > math.MaxUint32 {
		return errors.New("the vocabulary takes over 4 GB, too much for a binary model; limit it with --vocab-size")
	}
	header := []uint32{version, uint32(len(sizes)), uint32(len(vocab))}
	for _, size := range sizes {
		header = append(header, uint32(size))
	}
	header = append(header, uint32(len(reading)))
	parts := [][]byte{[]byte(Magic), mapped.Bytes(header)}
	for _, text := range [][]byte{[]byte(reading), vocab} {
		parts = append(parts, text, make([]byte, -len(text)&3))
	}
	return mapped.WriteSummed(w, func(out io.Writer) error {
		err := mapped.WriteParts(out, parts...)
		for k := 0; k < len(sizes) && err == nil; k++ {
			err = writeLevel(out, k)
		}
		return err
	})
}

// Load returns the model in data, which it goes on using. It allocates nothing
// on the header's word, and checks all that scoring relies on.
func Load(data []byte) (*Trie, error) {
	if !bytes.HasPrefix(data, []byte(Magic)) {
		return nil, errors.New("this is not a binary n-gram model; make one with ngram-train")
	}
	in := cursor{rest: data[len(Magic):]}
	header := take[uint32](&in, 3)
	switch {
	case in.short:
		return nil, errCutOff
	case header[0] < 1 || header[0] > version:
		return nil, fmt.Errorf("the model is in format %d, and this program reads format %d; use a newer Shortlist",
			header[0], version)
	case header[1] < 1 || header[1] > MaxOrder:
		return nil, damaged(fmt.Sprintf("it claims order %d, and the limit is %d", header[1], MaxOrder))
	}
	sizes := take[uint32](&in, uint64(header[1]))
	t := &Trie{Levels: make([]Level, len(sizes))}
	if header[0] >= 2 {
		size := take[uint32](&in, 1)
		if in.short {
			return nil, errCutOff
		}
		t.Reading = in.text(size[0])
	}
	vocab := in.text(header[2])
	for k, size := range sizes {
		level := &t.Levels[k]
		n := uint64(size)
		level.Words, level.LogProb = take[uint32](&in, n), take[float32](&in, n)
		if k+1 < len(sizes) {
			level.Backoff, level.Children = take[float32](&in, n), take[uint32](&in, n+1)
		}
	}
	sum := take[uint32](&in, 1)
	if in.short || len(in.rest) > 0 {
		return nil, errCutOff
	}
	if err := t.check(data[:len(data)-4], sum[0]); err != nil {
		return nil, err
	}
	return t, t.setVocab(vocab)
}

// A cursor hands out the parts of a file in turn.
type cursor struct {
	rest  []byte
	short bool // a part was asked for that the file does not hold
}

func take[T any](c *cursor, n uint64) []T {
	size := n * uint64(binary.Size(*new(T)))
	c.short = c.short || size > uint64(len(c.rest))
	if c.short {
		return nil
	}
	part := c.rest[:size]
	c.rest = c.rest[size:]
	return mapped.View[T](part)
}

// text takes a string and the zeros after it.
func (c *cursor) text(size uint32) string {
	padded := take[byte](c, (uint64(size)+3)&^3)
	if c.short {
		return ""
	}
	return string(padded[:size])
}

// check makes one pass over the file. The checksum finds accidental damage, and
// the rest keeps a file that some other program wrote from causing a panic.
func (t *Trie) check(body []byte, sum uint32) error {
	faults := make([]error, 1+len(t.Levels))
	parallel.For(len(faults), func(i int) {
		if i > 0 {
			faults[i] = t.checkLevel(i - 1)
		} else if mapped.Checksum(body) != sum {
			faults[i] = damaged("its checksum is wrong")
		}
	})
	return cmp.Or(faults...)
}

func (t *Trie) checkLevel(k int) error {
	level := &t.Levels[k]
	if len(level.Words) > 0 && int(slices.Max(level.Words)) >= len(t.Levels[0].Words) {
		return damaged("an n-gram has a word that the vocabulary lacks")
	}
	if !level.Bounded() {
		return damaged("a probability is out of range")
	}
	c := level.Children
	if c != nil && (c[0] != 0 || int(c[len(c)-1]) != len(t.Levels[k+1].Words) || !slices.IsSorted(c)) {
		return damaged("its n-grams are out of order")
	}
	return nil
}

// Bounded reports whether all the level's logarithms are numbers within MaxLog.
func (l *Level) Bounded() bool { return bounded(l.LogProb) && bounded(l.Backoff) }

func bounded(logs []float32) bool {
	// Without its sign a float's bits sort as it does, with NaN last.
	const sign = 1 << 31
	largest := uint32(0)
	for _, x := range logs {
		largest = max(largest, math.Float32bits(x)&^sign)
	}
	return largest <= math.Float32bits(MaxLog)
}

func (t *Trie) setVocab(text string) error {
	size := len(t.Levels[0].Words)
	if strings.Count(text, "\n") == size && size >= len(corpus.Markers) {
		t.Vocab = strings.Split(text, "\n")[:size]
		if slices.Equal(t.Vocab[:len(corpus.Markers)], corpus.Markers) {
			return nil
		}
	}
	return damaged("its vocabulary does not match its unigrams")
}
