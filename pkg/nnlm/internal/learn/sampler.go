package learn

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// A sampler picks the outputs of a batch's softmax: the batch's targets, and each
// other output with a chance that grows with its frequency. Once the log of that
// chance is taken from each logit, the small softmax has the same best weights as
// the full one. All examples share the outputs, so the work stays in matrix products.
type sampler struct {
	thresholds []uint32  // an output is drawn if a random number is no higher
	logChance  []float32 // of being drawn, or of being another example's target
	column     []int32   // each output's place in the last draw
}

func newSampler(counts []float64, samples, batch int) *sampler {
	n := len(counts)
	s := &sampler{make([]uint32, n), make([]float32, n), make([]int32, n)}
	total := floats.Sum(counts)
	for i, chance := range chances(counts, samples) {
		s.thresholds[i] = uint32(chance * math.MaxUint32)
		s.logChance[i] = float32(math.Log1p(-(1 - chance) * math.Pow(1-counts[i]/total, float64(batch-1))))
	}
	return s
}

// chances follow a flattened frequency up to at most 1, and add up to samples.
func chances(counts []float64, samples int) []float64 {
	const flattening = 0.75
	chances := make([]float64, len(counts))
	if samples == 0 || samples >= len(counts) {
		floats.AddConst(1, chances)
		return chances
	}
	for i, count := range counts {
		chances[i] = math.Pow(count+1, flattening)
	}
	floats.Scale(float64(samples)/floats.Sum(chances), chances)
	// What the cap takes from the frequent words goes to the others.
	for range 30 {
		factor := float64(samples) / floats.Sum(chances)
		for i := range chances {
			chances[i] = min(chances[i]*factor, 1)
		}
	}
	return chances
}

// draw appends the outputs of a batch, in order.
func (s *sampler) draw(outputs, targets []int32, random *rand.Rand) []int32 {
	const wanted = -1
	for _, target := range targets {
		s.column[target] = wanted
	}
	for i, threshold := range s.thresholds {
		if random.Uint32() <= threshold || s.column[i] == wanted {
			s.column[i] = int32(len(outputs))
			outputs = append(outputs, int32(i))
		}
	}
	return outputs
}
