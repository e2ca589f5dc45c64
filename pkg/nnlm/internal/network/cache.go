package network

import (
	"math"
	"slices"
	"sync"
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
