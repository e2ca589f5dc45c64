package align

import (
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// The HMM of Vogel et al. (1996) reads the predicted sentence word by word. Its state is a position in the given
// sentence, from 0, before the first word. At each step it either jumps from k to a word i, with probability
//
//	(1 − emptyShare) × weight(i − k) / Σ weight(i′ − k),
//
// and translates that word, or stays at k and translates the empty word (Och and Ney 2003). A last jump leads
// past the end. All far jumps weigh the same, so a step is a sum and a short correlation, not a matrix product.

const (
	nearJumps   = 16 // jumps that have a weight each
	longestBack = 7  // the near jumps run from −7 to 8
	longestOn   = nearJumps - 1 - longestBack
)

const (
	emptyShare   = 0.2 // of the steps
	farPositions = 20  // how many words share the count of far jumps, in a typical sentence
)

// jumpWeights has the weights of the near jumps, from the longest back, and then that of each far one, the least.
type jumpWeights [nearJumps + 1]float32

// jumpCounts are expected counts in the order of jumpWeights; the last is for all far jumps together.
type jumpCounts [nearJumps + 1]float64

func (w *jumpWeights) far() float32 { return w[nearJumps] }

func (w *jumpWeights) of(jump int) float32 {
	if jump < -longestBack || jump > longestOn {
		return w.far()
	}
	return w[jump+longestBack]
}

// initialJumps favours short jumps forward.
func initialJumps() jumpWeights {
	var counts jumpCounts
	for k := range nearJumps {
		fromNext := float64(k - longestBack - 1)
		counts[k] = 1000 / (1 + math.Abs(fromNext))
	}
	counts[nearJumps] = farPositions * 1000 / (2 + longestOn)
	return counts.weights()
}

// weights is the M step. One count is added to each jump, so that none becomes impossible.
func (c *jumpCounts) weights() (w jumpWeights) {
	total := 0.0
	for _, count := range c {
		total += count + 1
	}
	far := max((c[nearJumps]+1)/total/farPositions, leastJump)
	for k := range nearJumps {
		w[k] = float32(max((c[k]+1)/total, far))
	}
	w[nearJumps] = float32(far)
	return w
}

// leastJump, with the floor of the table, keeps a trellis within the range of float32.
const leastJump = 1e-5

// A trellis is one direction of one sentence pair. Its matrices have a row for each predicted word and a column for
// each given word. On both sides the empty word comes first.
type trellis struct {
	rows, cols int
	emission   []float32 // p(predicted word | given word), which the caller fills
	posterior  []float32 // the probability of each link; column 0 has that of no link

	leaving []float32 // the forward probability of each state, times its perWeight
	scale   []float32 // by row: the factor that keeps the probabilities in range

	// By column.
	perWeight []float32 // what turns the weight of a jump from there into its probability
	state     []float32 // the forward or backward probabilities of the current row
	padded    []float32 // what is correlated, between margins of zeros
	near      []float32 // the result of the correlation
}

func (t *trellis) resize(rows, cols int) {
	t.rows, t.cols = rows, cols
	t.emission = buffer.Resized(t.emission, rows*cols)
	t.posterior = buffer.Resized(t.posterior, rows*cols)
	t.leaving = buffer.Resized(t.leaving, rows*cols)
	t.scale = buffer.Resized(t.scale, rows)
	t.perWeight = buffer.Resized(t.perWeight, cols)
	t.state = buffer.Resized(t.state, cols)
	t.near = buffer.Resized(t.near, (cols+7)&^7)
	t.padded = buffer.Resized(t.padded, len(t.near)+nearJumps)
}

func (t *trellis) row(matrix []float32, j int) []float32 { return matrix[j*t.cols:][:t.cols] }

// infer fills the posteriors by the forward-backward algorithm, and adds to counts unless that is nil.
func (t *trellis) infer(weights *jumpWeights, counts *jumpCounts) {
	var excess [nearJumps]float32    // of each near jump's weight over a far one's
	var below [nearJumps + 1]float32 // the sums of excess before each
	for k := range excess {
		excess[k] = weights[k] - weights.far()
		below[k+1] = below[k] + excess[k]
	}
	for k := range t.perWeight { // the jumps from k reach 1 to cols
		first, end := max(1-k+longestBack, 0), min(t.cols-k+longestBack+1, nearJumps)
		t.perWeight[k] = (1 - emptyShare) / (below[end] - below[first] + float32(t.cols)*weights.far())
	}
	reversed := excess
	slices.Reverse(reversed[:])
	t.forward(reversed[:], weights.far())
	t.backward(excess[:], weights, counts)
}

// forward leaves in posterior the forward probability of each link.
func (t *trellis) forward(reversedExcess []float32, far float32) {
	cols := t.cols
	state, perWeight, near := t.state[:cols], t.perWeight[:cols], t.near[:cols]
	clear(t.padded)
	leaving := t.padded[longestOn:][:cols]
	clear(state)
	state[0] = 1
	leaving[0] = perWeight[0]
	total := leaving[0]
	copy(t.leaving, leaving)
	for j := 1; j < t.rows; j++ {
		emission, linked := t.row(t.emission, j)[:cols], t.row(t.posterior, j)[:cols]
		kernel.Correlate(t.near, t.padded, reversedExcess)
		scale := 1 / total
		t.scale[j] = scale
		stay := scale * emptyShare * emission[0]
		state[0] = flushed(stay * state[0])
		leaving[0] = state[0] * perWeight[0]
		total = leaving[0]
		for i := 1; i < cols; i++ {
			arriving := (scale*near[i] + far) * emission[i]
			linked[i] = arriving
			here := arriving + stay*state[i]
			state[i] = here
			here *= perWeight[i]
			leaving[i] = here
			total += here
		}
		copy(t.row(t.leaving, j), leaving)
	}
}

// flushed keeps the probability of never having jumped from dwindling into denormal numbers, which are slow.
func flushed(probability float32) float32 {
	if probability < 1e-25 {
		return 0
	}
	return probability
}

// backward multiplies posterior by the backward probabilities.
func (t *trellis) backward(excess []float32, weights *jumpWeights, counts *jumpCounts) {
	cols := t.cols
	state, perWeight, near := t.state[:cols], t.perWeight[:cols], t.near[:cols]
	var likelihood float32
	for k, leaving := range t.row(t.leaving, t.rows-1) {
		likelihood += leaving * weights.of(cols-k)
	}
	for k := range state {
		state[k] = perWeight[k] * weights.of(cols-k) / likelihood
	}
	clear(t.padded)
	clear(near)
	arriving := t.padded[longestBack:][:cols]
	var byJump, nearSums [nearJumps]float32
	var jumps float32 // the expected number, near and far

	// Each row finishes the step from the row after it, of which far, near and stay are the parts. The last has none.
	far, stay := float32(0), float32(1)
	for j := t.rows - 1; j > 0; j-- {
		emission, posterior := t.row(t.emission, j)[:cols], t.row(t.posterior, j)[:cols]
		scale := t.scale[j]
		var total, linked float32
		for i := 1; i < cols; i++ {
			here := perWeight[i]*(near[i]+far) + stay*state[i]
			state[i] = here
			link := posterior[i] * here
			posterior[i] = link
			linked += link
			here *= scale * emission[i]
			arriving[i] = here
			total += here
		}
		posterior[0] = max(1-linked, 0)
		far = weights.far() * total
		stay = scale * emptyShare * emission[0]
		kernel.Correlate(t.near, t.padded, excess)
		if counts != nil {
			jumps += linked
			kernel.Correlate(byJump[:], t.padded, t.row(t.leaving, j-1))
			for k, sum := range byJump {
				nearSums[k] += sum
			}
		}
	}
	if counts != nil {
		for k, sum := range nearSums {
			counts[k] += float64(sum * weights[k])
			jumps -= sum * weights[k]
		}
		counts[nearJumps] += float64(max(jumps, 0))
	}
}
