package learn

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// propagate passes the batch through the network and its gradients back, each
// thread with its share of the examples. It returns the sum of the losses.
func (l *Learner) propagate() float64 {
	examples, threads := len(l.batch.targets), len(l.scratch)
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
			if l.drop(example, i); i == 0 {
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

// softmax replaces an example's logits with their gradients, and returns its loss.
func (l *Learner) softmax(example int) (loss float64) {
	row, target := l.layers[len(l.layers)-1].out.Row(example), l.batch.targets[example]
	column := l.sampler.column[target]
	shift := float64(row[column])
	sum := float64(kernel.ExpSum(row, row, row[column]))
	loss, factor, own := math.Log(sum), 1/sum, 1/sum-1
	if penalty := l.settings.Penalty; penalty > 0 {
		// The other terms estimate the rest of Z. The target was sure to be
		// there, so its term must not be divided by its chance.
		chance := math.Exp(float64(l.sampler.logChance[target]))
		z := sum - 1 + chance
		logZ := math.Log(z) + shift
		pull := 2 * penalty * logZ / z
		loss, factor, own = loss+penalty*logZ*logZ, factor+pull, own+pull*chance
	}
	kernel.Scale(row, row, float32(factor))
	row[column] = float32(own)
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
