package learn

import (
	"math"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// A table is parameters under a sparse form of Adam. It keeps one mean square
// for each row, not each value, and brings it up to date when the row is next touched.
type table struct {
	values      kernel.Matrix
	meanSquares []float32
	lastSteps   []int64
	momentum    kernel.Matrix // only where every step touches every row
}

const momentumMemory, squareMemory = 0.9, 0.999

var logSquareMemory = math.Log(squareMemory)

func newTable(values kernel.Matrix) *table {
	return &table{values: values, meanSquares: make([]float32, values.Rows), lastSteps: make([]int64, values.Rows)}
}

// A stride is what all the updates of one step have in common.
type stride struct {
	step        int64
	rate, scale float64
}

func newStride(c Clock, rate float64) stride {
	// The mean squares start from zero, and so are too low at first.
	return stride{int64(c.Step), rate * math.Sqrt(1-math.Pow(squareMemory, float64(c.Step))), c.Scale}
}

func (t *table) update(row int, gradient []float32, s stride) {
	kept := squareMemory
	if idle := s.step - t.lastSteps[row]; idle > 1 {
		kept = math.Exp(float64(idle) * logSquareMemory)
	}
	square := float64(kernel.Dot(gradient, gradient)) / float64(len(gradient))
	mean := kept*float64(t.meanSquares[row]) + (1-squareMemory)*square
	t.meanSquares[row], t.lastSteps[row] = float32(mean), s.step
	if t.momentum.Rows > 0 {
		kernel.ScaleAdd(t.momentum.Row(row), momentumMemory, gradient, 1-momentumMemory)
		gradient = t.momentum.Row(row)
	}
	const epsilon = 1e-6
	kernel.ScaleAdd(t.values.Row(row), 1, gradient, float32(-s.rate/(s.scale*(math.Sqrt(mean)+epsilon))))
}
