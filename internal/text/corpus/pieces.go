package corpus

import (
	"encoding/binary"
	"fmt"
	"io"
	"unsafe"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/compute/scratch"
)

// A piece is some sentences in the ids of one encoder.
type piece struct {
	ids     []uint32 // nil once they are on disk
	size    int
	encoder *encoder
	start   int // in Corpus.IDs
}

// pieces hold a text while its vocabulary is not yet known: in memory up to a number of words, and from then all on disk.
type pieces struct {
	all        []piece
	size, most int
	file       *scratch.File
}

func (p *pieces) add(next piece) (err error) {
	next.size, next.start = len(next.ids), 1+p.size
	p.size += next.size
	p.all = append(p.all, next)
	if p.size >= MaxWords {
		return fmt.Errorf("the text has over %d words; train on parts and join them with ngram-train --mix", MaxWords)
	}
	if p.size <= p.most {
		return nil
	}
	unwritten := p.all[len(p.all)-1:]
	if p.file == nil {
		unwritten = p.all
		p.file, err = scratch.New()
	}
	for i := 0; i < len(unwritten) && err == nil; i++ {
		_, err = p.file.Write(bytesOf(unwritten[i].ids))
		unwritten[i].ids = nil
	}
	return err
}

func bytesOf(ids []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(ids))), len(ids)*binary.Size(uint32(0)))
}

// join returns the IDs of a Corpus.
func (p *pieces) join() []uint32 {
	ids := make([]uint32, 1+p.size)
	ids[0] = End
	parallel.For(len(p.all), func(i int) { p.all[i].renumber(ids[p.all[i].start:], p.all[i].ids) })
	return ids
}

func (p *piece) renumber(out, ids []uint32) {
	corpusIDs := p.encoder.corpusIDs
	for j, id := range ids {
		out[j] = corpusIDs[id]
	}
}

// Drain calls visit with the sentences of a corpus, many at a time and each between
// a Start and an End. Then it closes the corpus.
func (c *Corpus) Drain(visit func(ids []uint32) error) error {
	if c.onDisk.file == nil {
		return visit(c.IDs[1:])
	}
	defer c.Close()
	in, err := c.onDisk.file.Rewind()
	var ids []uint32
	for _, p := range c.onDisk.all {
		ids = append(ids[:0], make([]uint32, p.size)...)
		if err == nil {
			_, err = io.ReadFull(in, bytesOf(ids))
		}
		if err != nil {
			break
		}
		p.renumber(ids, ids)
		err = visit(ids)
	}
	return err
}

// Close removes the file of a corpus that is on disk.
func (c *Corpus) Close() {
	c.onDisk.file.Close()
	c.onDisk = pieces{}
}
