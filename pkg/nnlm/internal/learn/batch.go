package learn

import (
	"math/rand/v2"
	"slices"

	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A batch is the examples of one step.
type batch struct {
	contexts []int32     // [example][position], oldest word first
	targets  []int32     // [example]
	losses   []float64   // [example]
	masks    [][]float32 // [example][layer]: the dropout of the layer's input

	// uses holds word<<32 | index in contexts, sorted, to sum each word's gradients.
	uses       []uint64
	wordStarts []int // where each distinct word starts in uses, then the end
}

func (b *batch) read(text []int32, positions []uint32, s network.Shape) {
	width := s.Order - 1
	b.contexts = slices.Grow(b.contexts[:0], width*len(positions))[:width*len(positions)]
	b.losses = slices.Grow(b.losses[:0], len(positions))[:len(positions)]
	b.targets = b.targets[:0]
	for i, at := range positions {
		b.targets = append(b.targets, network.Clip(text[at], s.Outputs))
		for position := width - 1; position >= 0; position-- {
			b.contexts[i*width+position] = network.Clip(text[at-1], s.Inputs)
			if text[at-1] != network.Boundary {
				at--
			}
		}
	}
	b.uses, b.wordStarts = b.uses[:0], b.wordStarts[:0]
	for i, word := range b.contexts {
		b.uses = append(b.uses, uint64(word)<<32|uint64(i))
	}
	slices.Sort(b.uses)
	for i, use := range b.uses {
		if i == 0 || use>>32 != b.uses[i-1]>>32 {
			b.wordStarts = append(b.wordStarts, i)
		}
	}
	b.wordStarts = append(b.wordStarts, len(b.uses))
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
