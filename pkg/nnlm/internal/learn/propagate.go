package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// propagate passes the batch through the network and its gradients back. It returns the sum of the losses.
func (l *Learner) propagate() float64 {
	l.project()
	if l.shape.Recurrent {
		l.propagateThroughTime()
	} else {
		l.eachShare(len(l.batch.targets), l.propagateExamples)
	}
	l.projectBack()
	return floats.Sum(l.batch.losses)
}

// propagateExamples takes some examples there and back, through tanh layers.
func (l *Learner) propagateExamples(from, to int, _ *kernel.Matrix) {
	for i := range l.shape.Hidden {
		l.forward(i, from, to)
		for example := from; example < to; example++ {
			kernel.Tanh(l.sums(i).Row(example))
		}
	}
	l.predict(from, to)
	for i := range slices.Backward(l.shape.Hidden) {
		for example := from; example < to; example++ {
			units := l.sums(i).Row(example)
			for unit, gradient := range l.layers[i+1].input(example)[:len(units)] {
				units[unit] = gradient * (1 - units[unit]*units[unit])
			}
		}
		if i > 0 {
			l.backward(i, from, to)
		}
	}
}

// sums returns those of layer i, with a row for each example.
func (l *Learner) sums(i int) kernel.Matrix {
	if i == 0 {
		return l.fold.sums
	}
	return l.layers[i].out
}

// forward sets the sums of layer i.
func (l *Learner) forward(i, from, to int) {
	if i == 0 {
		for example := from; example < to; example++ {
			l.sumUses(example)
		}
		return
	}
	below := l.sums(i - 1)
	if l.shape.Recurrent {
		below = l.recurrences[i-1].hidden
	}
	for example := from; example < to; example++ {
		copy(l.layers[i].input(example), below.Row(example))
		l.drop(example, i)
	}
	l.layers[i].apply(from, to)
}

// backward sets the gradients of layer i's input from those of its sums. The first layer has projectBack instead.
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
	kernel.Multiply(in, l.mask(example, layer)[:len(in)])
}

func (l *Learner) mask(example, layer int) []float32 {
	return l.batch.masks[example*len(l.layers)+layer]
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
