package learn

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// A sampler picks the outputs of a batch's softmax: the batch's targets, and each
// other output with an inclusion probability that grows with its frequency. Once the log of that
// probability is taken from each logit, the small softmax has the same best weights as the full one
// (sampled softmax; Jean et al. 2015). All examples share the outputs, so the work stays in matrix products.
type sampler struct {
	thresholds   []uint32  // an output is drawn if a random number is no higher
	logInclusion []float32 // the log probability of being drawn, or of being another example's target
	column       []int32   // each output's place in the last draw
}

func newSampler(counts []float64, samples, batch int) *sampler {
	n := len(counts)
	s := &sampler{make([]uint32, n), make([]float32, n), make([]int32, n)}
	total := floats.Sum(counts)
	for i, drawn := range drawProbabilities(counts, samples) {
		s.thresholds[i] = uint32(drawn * math.MaxUint32)
		noTarget := math.Pow(1-counts[i]/total, float64(batch-1))
		s.logInclusion[i] = float32(math.Log1p(-(1 - drawn) * noTarget))
	}
	return s
}

// drawProbabilities follow a flattened frequency up to at most 1, and add up to samples.
func drawProbabilities(counts []float64, samples int) []float64 {
	const flattening = 0.75
	probabilities := make([]float64, len(counts))
	if samples == 0 || samples >= len(counts) {
		floats.AddConst(1, probabilities)
		return probabilities
	}
	for i, count := range counts {
		probabilities[i] = math.Pow(count+1, flattening)
	}
	floats.Scale(float64(samples)/floats.Sum(probabilities), probabilities)
	// What the cap takes from the frequent words goes to the others.
	for range 30 {
		factor := float64(samples) / floats.Sum(probabilities)
		for i := range probabilities {
			probabilities[i] = min(probabilities[i]*factor, 1)
		}
	}
	return probabilities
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
