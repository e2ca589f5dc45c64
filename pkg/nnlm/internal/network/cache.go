package network

import (
	"math"
	"slices"
	"sync"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
)

// A cache remembers the normalisers of recent contexts in fixed memory. It keeps
// whole contexts, not hashes, so a hit is exactly what would be computed.
type cache struct {
	sync.Mutex
	width   int
	entries []int32 // a context, then its value's bits inverted, so that 0 is empty
}

// Each bucket holds its two newest entries.
const cacheWays = 2

func newCache(width int) *cache {
	const bytes = 8 << 20
	return &cache{width: width, entries: make([]int32, bytes/4)}
}

// normalize sets b.logZ for the rows of b.hidden, which are the contexts from "from" on.
// It leaves to sum only those that the cache lacks.
func (c *cache) normalize(b *Batch, from int, sum Sum) {
	b.missed = b.missed[:0]
	c.Lock()
	for row := range b.logZ {
		logZ, found := c.get(b.contexts.At(from + row))
		b.logZ[row] = logZ
		if !found {
			b.missed = append(b.missed, row)
		}
	}
	c.Unlock()

	b.spare.Resize(len(b.missed), b.hidden.Cols)
	for i, row := range b.missed {
		copy(b.spare.Row(i), b.hidden.Row(row))
	}
	b.computed = buffer.Resized(b.computed, len(b.missed))
	sum.logZ(b.computed, b.spare)

	c.Lock()
	defer c.Unlock()
	for i, row := range b.missed {
		b.logZ[row] = b.computed[i]
		c.put(b.contexts.At(from+row), b.computed[i])
	}
}

func (c *cache) bucket(context []int32) []int32 {
	size := cacheWays * (c.width + 1)
	return c.entries[size*bucket(context, len(c.entries)/size):][:size]
}

func (c *cache) get(context []int32) (logZ float32, found bool) {
	for entry := range slices.Chunk(c.bucket(context), c.width+1) {
		if entry[c.width] != 0 && slices.Equal(entry[:c.width], context) {
			return math.Float32frombits(^uint32(entry[c.width])), true
		}
	}
	return 0, false
}

func (c *cache) put(context []int32, logZ float32) {
	entries := c.bucket(context)
	copy(entries[c.width+1:], entries)
	copy(entries, context)
	entries[c.width] = int32(^math.Float32bits(logZ))
}
