package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// propagate passes the batch through the network and its gradients back. It returns the sum of the losses.
func (l *Learner) propagate() float64 {
	if l.shape.Recurrent {
		l.propagateThroughTime()
	} else {
		l.eachShare(len(l.batch.targets), l.propagateExamples)
	}
	return floats.Sum(l.batch.losses)
}

// propagateExamples takes some examples there and back, through tanh layers.
func (l *Learner) propagateExamples(from, to int, _ *kernel.Matrix) {
	hidden := l.layers[:len(l.shape.Hidden)]
	for i, layer := range hidden {
		l.forward(i, from, to)
		for example := from; example < to; example++ {
			kernel.Tanh(layer.out.Row(example))
		}
	}
	l.predict(from, to)
	for i, layer := range slices.Backward(hidden) {
		for example := from; example < to; example++ {
			units := layer.out.Row(example)
			for unit, gradient := range l.layers[i+1].input(example)[:len(units)] {
				units[unit] = gradient * (1 - units[unit]*units[unit])
			}
		}
		l.backward(i, from, to)
	}
}

// forward sets the sums of layer i.
func (l *Learner) forward(i, from, to int) {
	positions, size := l.shape.Context(), l.shape.Projection
	for example := from; example < to; example++ {
		in := l.layers[i].input(example)
		switch {
		case i == 0:
			for position, word := range l.batch.contexts[example*positions:][:positions] {
				kernel.Scale(in[position*size:], l.projection.values.Row(int(word)), float32(l.Clock.Scale))
			}
		case l.shape.Recurrent:
			copy(in, l.recurrences[i-1].hidden.Row(example))
		default:
			copy(in, l.layers[i-1].out.Row(example))
		}
		l.drop(example, i)
	}
	l.layers[i].apply(from, to)
}

// backward sets the gradients of layer i's input from those of its sums.
func (l *Learner) backward(i, from, to int) {
	l.layers[i].applyBack(from, to)
	for example := from; example < to; example++ {
		l.drop(example, i)
	}
}

// predict takes some examples through the output layer and back.
func (l *Learner) predict(from, to int) {
	output := len(l.layers) - 1
	l.forward(output, from, to)
	for example := from; example < to; example++ {
		l.batch.losses[example] = l.softmax(example)
	}
	l.backward(output, from, to)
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
	positions, size := l.shape.Context(), l.shape.Projection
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
