// Package kenlm reads the binary models of KenLM's build_binary, as they lie in memory. Such a file has a header, a table
// of its words' hashes, its n-grams in one of two structures, and last the words themselves.
//
// Either structure finds an n-gram from its last word backwards, and holds every ending of every n-gram.
package kenlm

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"
)

// Magic begins every such file.
const Magic = "mmap lm http://kheafield.com/code "

// A Model is read in KenLM's own ids, in which <unk> is 0.
type Model struct {
	Words  []string
	Counts []uint64 // of each order
	Data   []byte   // the whole file
	structure
}

type structure interface {
	// Endings finds the longest ending of an n-gram that the model holds. The words come newest first.
	// It sets the back-off weight of each ending that it finds, the shortest first, as far as backoffs has room.
	Endings(words []uint32, backoffs []float32) Ending
}

// An Ending is an n-gram of the model.
type Ending struct {
	Length  int
	Index   uint64  // among those of its length
	LogProb float32 // base 10
}

// The values of the header's field for the structure.
const (
	probingKind = iota
	probingWithRestCosts
	trieKind
	quantizedTrie
	compressedTrie
	quantizedCompressedTrie
)

// header follows the first line and its padding.
type header struct {
	Probes        [3]float32 // known values, which show the machine that wrote them
	WordProbes    [3]uint32
	LongProbe     uint64
	Order         uint8
	_             [3]byte
	Multiplier    float32 // a hash table's buckets for each entry
	Kind          uint32
	HasWords      bool
	_             [3]byte
	SearchVersion uint32
}

const headerAt = 56

var little = binary.LittleEndian

var errDamaged = errors.New("the KenLM model is cut off or damaged; copy it again")

func unread(what string, args ...any) error {
	return fmt.Errorf("this KenLM model %s, which Shortlist does not read; "+
		"give its ARPA file, or build it again with the defaults of today's build_binary", fmt.Sprintf(what, args...))
}

// Load returns the model in data, which it goes on using.
func Load(data []byte) (*Model, error) {
	in := &cursor{data: data}
	h, err := readHeader(in)
	if err != nil {
		return nil, err
	}
	m := &Model{Data: data}
	for range h.Order {
		count := little.Uint64(in.take(8))
		in.short = in.short || count > 8*uint64(len(data))
		m.Counts = append(m.Counts, count)
	}
	in.take(uint64(-in.at & 7))
	switch {
	case in.short:
	case h.Kind < trieKind:
		m.structure = readProbing(in, h, m.Counts)
	default:
		m.structure, err = readTrie(in, h.Kind, m.Counts)
	}
	words := string(data[in.at:])
	if in.short || !strings.HasPrefix(words, "<unk>\x00") || !strings.HasSuffix(words, "\x00") {
		return nil, cmp.Or(err, errDamaged)
	}
	m.Words = strings.Split(words[:len(words)-1], "\x00")
	if spare := uint64(len(m.Words)) - m.Counts[0]; spare > 1 { // a probing model may not count an <unk> that it added
		return nil, errDamaged
	}
	return m, nil
}

func readHeader(in *cursor) (h header, err error) {
	line, _, _ := bytes.Cut(in.take(headerAt)[len(Magic):], []byte("\n"))
	binary.Decode(in.take(uint64(binary.Size(h))), little, &h)
	native := h.Probes == [3]float32{0, 1, -0.5} && h.WordProbes == [3]uint32{1, math.MaxUint32, 0} && h.LongProbe == 1
	searchVersion := uint32(0)
	if h.Kind >= trieKind {
		searchVersion = 1
	}
	switch {
	case string(line) == "incomplete":
		return h, errors.New("build_binary did not finish this KenLM model; build it again")
	case in.short:
		return h, errDamaged
	case string(line) != "format version 5":
		return h, unread("has %q", line)
	case !native:
		return h, unread("is from a 32-bit or big-endian machine")
	case h.Kind > quantizedCompressedTrie:
		return h, unread("has a structure of type %d", h.Kind)
	case h.SearchVersion != searchVersion:
		return h, unread("has version %d of its structure", h.SearchVersion)
	case !h.HasWords:
		return h, unread("was built with -v, and so lacks its words")
	case h.Order < 2 || h.Kind < trieKind && !(h.Multiplier >= 1 && h.Multiplier < 1e4):
		return h, errDamaged
	}
	return h, nil
}

// A cursor hands out the parts of a file in turn.
type cursor struct {
	data  []byte
	at    int
	short bool // a part was asked for that the file does not hold
}

// take returns a few zeros once the cursor is short, so that a header can be read without a check for each field.
func (c *cursor) take(size uint64) []byte {
	c.short = c.short || size > uint64(len(c.data)-c.at)
	if c.short {
		return make([]byte, min(size, 64))
	}
	c.at += int(size)
	return c.data[c.at-int(size) : c.at]
}

func floatAt(data []byte, offset uint64) float32 {
	return math.Float32frombits(little.Uint32(data[offset:]))
}

// logProbOf ignores the sign bit, which KenLM leaves out or uses for something else.
func logProbOf(bits uint32) float32 { return math.Float32frombits(bits | 1<<31) }
