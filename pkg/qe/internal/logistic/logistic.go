// Package logistic fits logistic regression to cases that have both numbers and traits.
package logistic

import (
	"math"
	"math/rand/v2"
)

// A Case is one thing to be classified.
type Case struct {
	Shared, Own []float32 // the numbers, in two parts so that cases can share the first
	Traits      []uint32  // hashes of what is true of it
}

// Weights has one for each number, and then those that the traits are hashed to.
type Weights []float32

// each calls visit with the place of each of a case's weights, and what it is multiplied by.
func (w Weights) each(c Case, visit func(place int, value float32)) {
	numbers := len(c.Shared) + len(c.Own)
	for k, value := range c.Shared {
		visit(k, value)
	}
	for k, value := range c.Own {
		visit(len(c.Shared)+k, value)
	}
	for _, trait := range c.Traits {
		visit(numbers+int(trait%uint32(len(w)-numbers)), 1)
	}
}

// Probability returns that of the case being positive.
func (w Weights) Probability(c Case) float64 {
	sum := 0.0
	w.each(c, func(place int, value float32) { sum += float64(w[place]) * float64(value) })
	return 1 / (1 + math.Exp(-sum))
}

// Fit trains so many weights, which must be more than a case's numbers, on the chosen cases. It uses
// AdaGrad (Duchi et al. 2011) in a fixed shuffled order, and few passes stand in for a penalty.
func Fit(cases []Case, positive []bool, chosen []int, size int) Weights {
	const passes, rate, caution = 4, 0.05, 0.5
	w, squares := make(Weights, size), make([]float64, size)
	random := rand.New(rand.NewPCG(1, 2))
	for range passes {
		for _, at := range random.Perm(len(chosen)) {
			c := cases[chosen[at]]
			residual := -w.Probability(c)
			if positive[chosen[at]] {
				residual++
			}
			w.each(c, func(place int, value float32) {
				gradient := residual * float64(value)
				squares[place] += gradient * gradient
				w[place] += float32(rate * gradient / math.Sqrt(caution+squares[place]))
			})
		}
	}
	return w
}
