package learn

import (
	"math"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// A table is parameters under a sparse form of Adam (Kingma and Ba 2015). It keeps one
// mean square for each row, not each value, and brings it up to date when the row is next touched.
type table struct {
	values      kernel.Matrix
	meanSquares []float32
	lastSteps   []int64
	momentum    kernel.Matrix // only where every step touches every row
}

// Adam's decay rates, of the momentum and of the mean square.
const beta1, beta2 = 0.9, 0.999

var logBeta2 = math.Log(beta2)

func newTable(values kernel.Matrix) *table {
	return &table{values: values, meanSquares: make([]float32, values.Rows), lastSteps: make([]int64, values.Rows)}
}

// An updateStep is what all the updates of one step have in common.
type updateStep struct {
	step        int64
	rate, scale float64
}

func newUpdateStep(c Clock, rate float64) updateStep {
	// The mean squares start from zero, and so are too low at first.
	correction := math.Sqrt(1 - math.Pow(beta2, float64(c.Step)))
	return updateStep{step: int64(c.Step), rate: rate * correction, scale: c.Scale}
}

func (t *table) update(row int, gradient []float32, s updateStep) {
	kept := beta2
	idle := s.step - t.lastSteps[row]
	if idle > 1 {
		kept = math.Exp(float64(idle) * logBeta2)
	}
	square := float64(kernel.Dot(gradient, gradient)) / float64(len(gradient))
	mean := kept*float64(t.meanSquares[row]) + (1-beta2)*square
	t.meanSquares[row] = float32(mean)
	t.lastSteps[row] = s.step
	if t.momentum.Rows > 0 {
		kernel.ScaleAdd(t.momentum.Row(row), beta1, gradient, 1-beta1)
		gradient = t.momentum.Row(row)
	}
	const epsilon = 1e-6
	kernel.ScaleAdd(t.values.Row(row), 1, gradient, float32(-s.rate/(s.scale*(math.Sqrt(mean)+epsilon))))
}
