package learn

import (
	"math/rand/v2"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A batch is the examples of one step.
type batch struct {
	contexts []int32     // [example][position]: rows of the projection table
	targets  []int32     // [example]
	losses   []float64   // [example]
	masks    [][]float32 // [example][layer]: the dropout of the layer's input

	// For a recurrent network.
	spans     []int // their lengths
	positions []uint32
	times     []int // where each time step starts among the examples, then the end
}

// interleave returns the positions of the spans that begin at starts, which come longest first: all
// their first words, then all their second words, and so on. One product then serves each time step.
func (b *batch) interleave(text *Text, starts []uint32) []uint32 {
	b.spans, b.positions = b.spans[:0], b.positions[:0]
	for _, start := range starts {
		b.spans = append(b.spans, text.Span(start))
	}
	b.times = append(b.times[:0], 0)
	for time := range b.spans[0] {
		for i := 0; i < len(starts) && time < b.spans[i]; i++ {
			b.positions = append(b.positions, starts[i]+uint32(time))
		}
		b.times = append(b.times, len(b.positions))
	}
	return b.positions
}

// examplesAt returns those of a time step that belong to the spans from first up to last.
func (b *batch) examplesAt(time, first, last int) (from, to int) {
	end := b.times[time+1]
	return min(b.times[time]+first, end), min(b.times[time]+last, end)
}

func (b *batch) read(text *Text, positions []uint32, s network.Shape) {
	width := s.Context()
	b.contexts = buffer.Resized(b.contexts, width*len(positions))
	b.losses = buffer.Resized(b.losses, len(positions))
	b.targets = b.targets[:0]
	for i, at := range positions {
		b.targets = append(b.targets, network.Clip(text.Words[at], s.Outputs))
		text.context(b.contexts[i*width:][:width], at, s)
	}
}

// dropout is one long random mask. A window on it costs one random number,
// where a fresh mask would cost one for each unit.
type dropout []float32

const dropoutWindows = 1 << 13

func newDropout(share float64, widest int, random *rand.Rand) dropout {
	mask := make(dropout, dropoutWindows+widest)
	for i := int(share * float64(len(mask))); i < len(mask); i++ {
		mask[i] = float32(1 / (1 - share))
	}
	random.Shuffle(len(mask), func(i, j int) { mask[i], mask[j] = mask[j], mask[i] })
	return mask
}

func (d dropout) draw(masks [][]float32, n int, random *rand.Rand) [][]float32 {
	for range n {
		masks = append(masks, d[random.IntN(dropoutWindows):])
	}
	return masks
}
