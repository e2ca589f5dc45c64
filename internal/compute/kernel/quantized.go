package kernel

import "math"

const (
	// Inputs from -1 to 1 become 0 to maxInput. Seven bits leave AVX2 room to add
	// a whole group's products in 16 bits before it widens them.
	maxInput  = 127
	groupSize = 20
)

// A Quantized is a right operand in 8 bits, with a scale for each column. All
// paths hold the same integers, and so give the same products.
type Quantized struct {
	depth, cols int    // depth is padded to whole groups
	data        []int8 // [panel][row/4][column][row%4]
	scale, bias []float32
}

// QuantizeTransposed returns mᵀ and a row of biases as a right operand.
func QuantizeTransposed(m Matrix, bias []float32) *Quantized {
	width := active.tileInt8.cols
	depth := roundUp(m.Cols, groupSize)
	padded := roundUp(m.Rows, width)
	q := &Quantized{depth, m.Rows, make([]int8, padded*depth), make([]float32, padded), make([]float32, padded)}
	for col := range m.Rows {
		dst := q.data[col/width*width*depth+col%width*4:]
		step := weightStep(m.Row(col))
		total := 0
		for k, weight := range m.Row(col) {
			level := int(weight/step+128.5) - 128
			dst[k&^3*width+k&3] = int8(level)
			total += level
		}
		q.scale[col] = step * 2 / maxInput
		q.bias[col] = bias[col] - float32(step*float32(total)) // undoes the inputs' offset
	}
	return q
}

// weightStep returns the finest step at which the weights fit 8 bits, and at
// which no input can overflow a 16-bit sum.
func weightStep(weights []float32) float32 {
	// A sum takes two weights of every four in a group. Rounding adds up to 0.5 to each.
	const maxSum = math.MaxInt16/maxInput - groupSize/4
	var largest, largestSum float32
	for len(weights) > 0 {
		var sums, sizes [2]float32
		group := weights[:min(groupSize, len(weights))]
		for k, weight := range group {
			size := abs(weight)
			sums[k>>1&1] += weight
			sizes[k>>1&1] += size
			if size > largest {
				largest = size
			}
		}
		// The worst input meets only the positive weights, or only the negative.
		largestSum = max(largestSum, (sizes[0]+abs(sums[0]))/2, (sizes[1]+abs(sums[1]))/2)
		weights = weights[len(group):]
	}
	return max(largest/math.MaxInt8, largestSum/maxSum, 1e-30)
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// LogSumExp is the function [LogSumExp] in 8 bits, for a between -1 and 1.
func (q *Quantized) LogSumExp(out []float32, a Matrix) {
	s := summerPool.Get().(*summer)
	defer summerPool.Put(s)
	tile := active.tileInt8
	s.bytes = resized(s.bytes, roundUp(a.Rows, tile.rows)*q.depth)
	for i := range a.Rows {
		levels := s.bytes[i*q.depth:][:a.Cols]
		for k, v := range a.Row(i) {
			levels[k] = uint8(float32(v*(maxInput/2.0)) + (maxInput/2.0 + 0.5))
		}
	}
	s.sum(out[:a.Rows], q.cols, tile, q.depth, func(strip Matrix, row, col int) {
		active.productInt8(strip.Data, strip.Stride, s.bytes[row*q.depth:], q.depth, q.data[col*q.depth:],
			q.scale[col:], q.bias[col:], q.depth/groupSize, (strip.Cols+tile.cols-1)/tile.cols)
	})
}
