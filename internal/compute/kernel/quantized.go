package kernel

import (
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
)

const (
	// Inputs from -1 to 1 become 0 to maxInput. Seven bits leave AVX2 room to add
	// a whole group's products in 16 bits before it widens them.
	maxInput  = 127
	groupSize = 20

	partialSums = 16 // of a row: one for each lane of the widest vector
)

// A Quantized is a right operand in 8 bits, with a scale for each column. All
// paths hold the same integers, and so give the same products.
type Quantized struct {
	depth         int       // padded to whole groups
	data          []int8    // [panel][row/4][column][row%4]
	scale, offset []float32 // turn a product into an exponent of 2

	weights Matrix // as they were given, with bias
	bias    []float32
}

// QuantizeTransposed returns mᵀ and a row of biases as a right operand, which keeps both.
func QuantizeTransposed(m Matrix, bias []float32) *Quantized {
	width := active.tileInt8.cols
	padded := roundUp(m.Rows, width)
	q := &Quantized{depth: roundUp(m.Cols, groupSize), weights: m, bias: bias}
	q.data = make([]int8, padded*q.depth)
	q.scale = make([]float32, padded)
	q.offset = slices.Repeat([]float32{-math.MaxFloat32}, padded) // the padding adds nothing to a sum
	for col := range m.Rows {
		dst := q.data[col/width*width*q.depth+col%width*4:]
		step := weightStep(m.Row(col))
		total := 0
		for k, weight := range m.Row(col) {
			level := int(weight/step+128.5) - 128
			dst[k&^3*width+k&3] = int8(level)
			total += level
		}
		q.scale[col] = step * (math.Log2E * 2 / maxInput)
		q.offset[col] = (bias[col] - step*float32(total)) * math.Log2E // undoes the inputs' offset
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
	rows := roundUp(a.Rows, tile.rows)
	s.bytes = buffer.Resized(s.bytes, rows*q.depth)
	for i := range a.Rows {
		levels := s.bytes[i*q.depth:][:a.Cols]
		for k, v := range a.Row(i) {
			levels[k] = uint8(float32(v*(maxInput/2.0)) + (maxInput/2.0 + 0.5))
		}
	}
	s.exps = buffer.Resized(s.exps, rows*partialSums)
	clear(s.exps)
	width := stripWidth(tile, q.depth)
	for col := 0; col < len(q.scale); col += width {
		panels := min(width, len(q.scale)-col) / tile.cols
		for row := 0; row < rows; row += tile.rows {
			active.sumPowersInt8(s.exps[row*partialSums:], s.bytes[row*q.depth:], q.depth,
				q.data[col*q.depth:], q.scale[col:], q.offset[col:], q.depth/groupSize, panels)
		}
	}
	for i := range a.Rows {
		sum := 0.0
		for _, part := range s.exps[i*partialSums:][:partialSums] {
			sum += float64(part)
		}
		out[i] = float32(math.Log(sum))
		// The powers are not shifted, since a trained network's log Z is small, and they are held within bounds.
		if sum < 0x1p-25 || sum > 0x1p119 {
			out[i] = q.unbounded(a.Row(i))
		}
	}
}

// unbounded is one row's log-sum-exp, in float32 and slowly.
func (q *Quantized) unbounded(row []float32) float32 {
	logits := make([]float32, q.weights.Rows)
	for j := range logits {
		logits[j] = Dot(row, q.weights.Row(j)) + q.bias[j]
	}
	top := slices.Max(logits)
	return top + float32(math.Log(float64(ExpSum(logits, logits, top))))
}
