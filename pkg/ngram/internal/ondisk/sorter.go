package ondisk

import (
	"cmp"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/scratch"
	"github.com/shortlist-mt/shortlist/internal/store/mapped"
)

// A plan shares the vocabulary out among buckets, each of which fits in memory or has a single word.
type plan struct {
	stride    int      // of a record
	bucketOf  []uint32 // by word
	firsts    []int    // each bucket's first word, and then the end of the vocabulary
	chunkSize int      // of what a bucket gathers before it is written, in records
	room      []uint32 // to sort a bucket in
}

// newPlan takes how often each word occurs, and the bytes that it may use.
func newPlan(counts []int, stride int, bytes int64) *plan {
	capacity := int(bytes * 3 / 4 / int64(4*stride))
	p := &plan{stride: stride, bucketOf: make([]uint32, len(counts))}
	filled, fullest := 0, 0
	for word, count := range counts {
		if word == 0 || filled+count > capacity {
			p.firsts = append(p.firsts, word)
			filled = 0
		} else {
			fullest = max(fullest, filled+count)
		}
		filled += count
		p.bucketOf[word] = uint32(len(p.firsts) - 1)
	}
	const enough = 1 << 20 // bytes for a write
	p.chunkSize = max(int(min(bytes/4/int64(len(p.firsts)), enough))/(4*stride), 1)
	p.firsts = append(p.firsts, len(counts))
	p.room = make([]uint32, fullest*stride)
	return p
}

// A sorter takes records, and gives them back in the order of one of their words. Those that have the same keep their order.
type sorter struct {
	*plan
	key     int // the word's place in a record
	file    *scratch.File
	counts  []int // of records, by word
	buckets []bucket
}

type bucket struct {
	pending []uint32
	chunks  []chunk
}

type chunk struct {
	offset int64
	size   int
}

func (p *plan) newSorter(key int) (*sorter, error) {
	file, err := scratch.New()
	return &sorter{p, key, file, make([]int, len(p.bucketOf)), make([]bucket, len(p.firsts)-1)}, err
}

func (s *sorter) add(record []uint32) {
	word := record[s.key]
	s.counts[word]++
	b := &s.buckets[s.bucketOf[word]]
	if len(b.pending) == cap(b.pending) {
		s.write(b)
		b.pending = slices.Grow(b.pending, s.chunkSize*s.stride)[: 0 : s.chunkSize*s.stride]
	}
	b.pending = append(b.pending, record...)
}

func (s *sorter) write(b *bucket) {
	if len(b.pending) > 0 {
		b.chunks = append(b.chunks, chunk{s.file.Size(), len(b.pending)})
		s.file.Write(mapped.Bytes(b.pending))
	}
	b.pending = b.pending[:0]
}

// finish ends the adding.
func (s *sorter) finish() error {
	for i := range s.buckets {
		s.write(&s.buckets[i])
		s.buckets[i].pending = nil
	}
	return s.file.Flush()
}

// each calls visit with the sorted records, many at a time.
func (s *sorter) each(visit func(records []uint32) error) error {
	buffer := make([]uint32, s.chunkSize*s.stride)
	for i, b := range s.buckets {
		first, end := s.firsts[i], s.firsts[i+1]
		places := make([]int, end-first+1)
		for k, count := range s.counts[first:end] {
			places[k+1] = places[k] + count*s.stride
		}
		alone := end-first == 1 // so its records are in order already
		for _, c := range b.chunks {
			records := buffer[:c.size]
			_, err := s.file.ReadAt(mapped.Bytes(records), c.offset)
			if alone {
				err = cmp.Or(err, visit(records))
			} else if err == nil {
				s.place(records, places, first)
			}
			if err != nil {
				return err
			}
		}
		if !alone {
			if err := visit(s.room[:places[end-first]]); err != nil {
				return err
			}
		}
	}
	return nil
}

// place is a step of a counting sort.
func (s *sorter) place(records []uint32, places []int, first int) {
	for ; len(records) > 0; records = records[s.stride:] {
		place := &places[int(records[s.key])-first]
		copy(s.room[*place:], records[:s.stride])
		*place += s.stride
	}
}
