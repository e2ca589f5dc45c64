package nnlm

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// A schedule is the order of one section in an epoch: the positions that each step learns from.
type schedule struct {
	steps     [][]uint32
	words     int
	positions []uint32 // of all the steps
}

// shuffleWords fills steps with words from all over the text. It leaves off if the context ends.
func (s *schedule) shuffleWords(ctx context.Context, t *section, batch int, random *rand.Rand) {
	positions := slices.Grow(s.positions[:0], t.parts.weightedSize())
	for _, p := range t.parts {
		positions = appendSample(positions, p.From, p.To, p.Weight, random)
	}
	const lookEvery = 1 << 20
	for i := len(positions) - 1; i > 0 && (i%lookEvery != 0 || ctx.Err() == nil); i-- {
		j := random.IntN(i + 1)
		positions[i], positions[j] = positions[j], positions[i]
	}
	*s = schedule{slices.Collect(slices.Chunk(positions, batch)), len(positions), positions}
}

// shuffleSentences fills so many steps with the starts of sentences. Those of a step are of like
// length, so that its products stay wide until they end. A step is empty if the one before took its share.
func (s *schedule) shuffleSentences(t *section, steps int, random *rand.Rand) {
	type span struct{ start, words uint32 }
	var spans []span
	for _, p := range t.parts {
		var all []span
		for start := p.From; start < p.To; start += int(all[len(all)-1].words) {
			all = append(all, span{uint32(start), uint32(t.Span(uint32(start)))})
		}
		for _, i := range appendSample(nil, 0, len(all), p.Weight, random) {
			spans = append(spans, all[i])
		}
	}
	random.Shuffle(len(spans), func(i, j int) { spans[i], spans[j] = spans[j], spans[i] })
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(b.words, a.words) })

	*s = schedule{steps: make([][]uint32, steps)}
	for _, span := range spans {
		s.words += int(span.words)
	}
	stepWords, before := float64(s.words)/float64(steps), 0.0
	for _, span := range spans {
		step := min(int(before/stepWords), steps-1)
		s.steps[step] = append(s.steps[step], span.start)
		before += float64(span.words)
	}
	random.Shuffle(steps, func(i, j int) { s.steps[i], s.steps[j] = s.steps[j], s.steps[i] })
}

// appendSample appends the numbers from "from" up to "to", each weight times on average and
// all as evenly as can be. It samples by selection (Knuth's Algorithm S).
func appendSample(sample []uint32, from, to int, weight float64, random *rand.Rand) []uint32 {
	for wanted := int(math.Ceil(weight * float64(to-from))); wanted > 0; {
		for at := from; at < to; at++ {
			left := to - at
			if wanted >= left || random.IntN(left) < wanted {
				sample = append(sample, uint32(at))
				wanted--
			}
		}
	}
	return sample
}
