package transformer

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// LoadInt8 reads the weights into 8 bits, and returns the context of the start token.
//
// A few of a layer's inputs are far larger than the others, whatever the text. So a sample goes through
// the model, and each layer is rounded as it is reached, to suit what it then gets. The start token's
// inputs are larger still, and every token attends to it, so it alone goes through in float32.
func (m *Model) LoadInt8(start int32, sample []int32) (*Context, error) {
	sample = sample[:min(len(sample), m.Positions-1, chunkNodes-1)]
	var failure error
	p := &pass{Model: m, oneChunk: true}
	p.multiply = func(l *linear, out, in kernel.Matrix) {
		exact, err := l.round(in, false)
		failure = cmp.Or(failure, err)
		l.apply(out, in)
		copy(out.Row(0), exact)
	}
	context, err := p.extend(&Context{}, append([]int32{start}, sample...), 1)
	if err != nil {
		return nil, err
	}
	m.finalNorm.apply(p.x, p.x)
	_, err = m.output.round(p.x, true)
	return context, cmp.Or(failure, err)
}

// round loads the layer for inputs like the rows of sample after the first, and returns the exact outputs
// for that first. The inputs' mean goes into the bias, and each input and its weights get the same spread.
// Before a softmax, what all outputs have in common is set aside too.
func (l *linear) round(sample kernel.Matrix, softmax bool) (exact []float32, err error) {
	inputs := momentsOf(sample.RowRange(1, sample.Rows))
	weights, err := l.weightMoments()
	centre, inputVariances := inputs.means(), inputs.variances(true)
	weightVariances := weights.variances(softmax)
	if softmax {
		l.common = weights.means()
	}
	// An input that is quiet in the sample need not stay so.
	inputFloor, weightFloor := median(inputVariances)+1e-12, median(weightVariances)/1e4+1e-12
	gain := make([]float32, l.inputs)
	for k := range gain {
		gain[k] = float32(math.Pow((weightVariances[k]+weightFloor)/(inputVariances[k]+inputFloor), 0.25))
	}
	l.rounded = kernel.NewBlocks(l.outputs(), centre, gain)
	exact = slices.Clone(l.bias)
	return exact, cmp.Or(err, l.eachStrip(func(first int, strip kernel.Matrix) {
		for i := range strip.Rows {
			exact[first+i] += kernel.Dot(strip.Row(i), sample.Row(0))
			kernel.ScaleAdd(strip.Row(i), 1, l.common, -1)
			l.bias[first+i] += kernel.Dot(strip.Row(i), centre)
		}
		l.rounded.SetCols(first, strip)
	}))
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// moments are the sums of some rows, and of their squares.
type moments struct {
	rows          int
	sums, squares []float32
}

func momentsOf(rows kernel.Matrix) moments {
	m := moments{0, make([]float32, rows.Cols), make([]float32, rows.Cols)}
	squares := make([]float32, rows.Cols)
	for i := range rows.Rows {
		copy(squares, rows.Row(i))
		kernel.Multiply(squares, squares)
		m.add(moments{1, rows.Row(i), squares})
	}
	return m
}

func (m *moments) add(other moments) {
	m.rows += other.rows
	kernel.ScaleAdd(m.sums, 1, other.sums, 1)
	kernel.ScaleAdd(m.squares, 1, other.squares, 1)
}

// weightMoments adds up the strips in order, so that the threads do not matter.
func (l *linear) weightMoments() (moments, error) {
	var lock sync.Mutex
	strips := map[int]moments{}
	err := l.eachStrip(func(first int, strip kernel.Matrix) {
		m := momentsOf(strip)
		lock.Lock()
		defer lock.Unlock()
		strips[first] = m
	})
	total := momentsOf(kernel.Dense(0, l.inputs))
	for _, first := range slices.Sorted(maps.Keys(strips)) {
		total.add(strips[first])
	}
	return total, err
}

func (m *moments) means() []float32 {
	means := make([]float32, len(m.sums))
	kernel.Scale(means, m.sums, 1/float32(max(m.rows, 1)))
	return means
}

// variances are taken around the means, or else around zero.
func (m *moments) variances(centred bool) []float64 {
	variances := make([]float64, len(m.sums))
	for k, mean := range m.means() {
		variances[k] = float64(m.squares[k]) / float64(max(m.rows, 1))
		if centred {
			variances[k] = max(variances[k]-float64(mean)*float64(mean), 0)
		}
	}
	return variances
}
