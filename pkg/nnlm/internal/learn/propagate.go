package learn

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// propagate passes the batch through the network and its gradients back, each
// thread with its share of the examples. It returns the sum of the losses.
func (l *Learner) propagate() float64 {
	examples := len(l.batch.targets)
	threads := len(l.scratch)
	share := (examples + threads - 1) / threads
	l.each((examples+share-1)/share, func(task int, _ *kernel.Matrix) {
		from, to := task*share, min((task+1)*share, examples)
		l.forward(from, to)
		for example := from; example < to; example++ {
			l.batch.losses[example] = l.softmax(example)
		}
		l.backward(from, to)
	})
	return floats.Sum(l.batch.losses)
}

func (l *Learner) forward(from, to int) {
	positions, size := l.shape.Order-1, l.shape.Projection
	for i, layer := range l.layers {
		for example := from; example < to; example++ {
			in := layer.input(example)
			if i == 0 {
				for position, word := range l.batch.contexts[example*positions:][:positions] {
					kernel.Scale(in[position*size:], l.projection.values.Row(int(word)), float32(l.Clock.Scale))
				}
			} else {
				below := l.layers[i-1].out.Row(example)
				kernel.Tanh(below)
				copy(in, below)
			}
			l.drop(example, i)
		}
		layer.apply(from, to)
	}
}

func (l *Learner) backward(from, to int) {
	for i := len(l.layers) - 1; i >= 0; i-- {
		l.layers[i].applyBack(from, to)
		for example := from; example < to; example++ {
			l.drop(example, i)
			if i == 0 {
				continue
			}
			below := l.layers[i-1].out.Row(example)
			for unit, gradient := range l.layers[i].input(example)[:len(below)] {
				below[unit] = gradient * (1 - below[unit]*below[unit])
			}
		}
	}
}

func (l *Learner) drop(example, layer int) {
	in := l.layers[layer].input(example)
	kernel.Multiply(in, l.batch.masks[example*len(l.layers)+layer][:len(in)])
}

// softmax replaces an example's logits with their gradients, and returns its loss:
//
//	loss = −log P(target) + penalty × (log Z)²    (Devlin et al. 2014)
func (l *Learner) softmax(example int) (loss float64) {
	row := l.layers[len(l.layers)-1].out.Row(example)
	target := l.batch.targets[example]
	column := l.sampler.column[target]
	targetLogit := row[column]
	sum := float64(kernel.ExpSum(row, row, targetLogit)) // 1 / P(target)
	loss = math.Log(sum)
	factor := 1 / sum // turns each term of the sum into its gradient
	targetGradient := 1/sum - 1
	if l.settings.Penalty > 0 {
		// The other terms estimate the rest of Z. The target was sure to be
		// there, so its term must not be divided by its inclusion probability.
		inclusion := math.Exp(float64(l.sampler.logInclusion[target]))
		z := sum - 1 + inclusion
		logZ := math.Log(z) + float64(targetLogit)
		penaltyGradient := 2 * l.settings.Penalty * logZ / z
		loss += l.settings.Penalty * logZ * logZ
		factor += penaltyGradient
		targetGradient += penaltyGradient * inclusion
	}
	kernel.Scale(row, row, float32(factor))
	row[column] = float32(targetGradient)
	return loss
}

// projectionGradient sums the gradients of the batch's ith distinct context word.
func (l *Learner) projectionGradient(i int, scratch *kernel.Matrix) (word int, sum []float32) {
	positions, size := l.shape.Order-1, l.shape.Projection
	scratch.Resize(1, size)
	sum = scratch.Row(0)
	clear(sum)
	uses := l.batch.uses[l.batch.wordStarts[i]:l.batch.wordStarts[i+1]]
	for _, use := range uses {
		index := int(uint32(use))
		kernel.ScaleAdd(sum, 1, l.layers[0].input(index / positions)[index%positions*size:][:size], 1)
	}
	return int(uses[0] >> 32), sum
}
