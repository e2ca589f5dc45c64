package kernel

import (
	"math"
	"slices"
	"sync"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
)

// LogSumExp sets out[i] = log Σ exp(row i of a·b + bias). The products are
// summed a strip at a time, and never leave the first-level cache.
func LogSumExp(out []float32, a Matrix, b *Packed, bias []float32) {
	s := summerPool.Get().(*summer)
	defer summerPool.Put(s)
	// Whole tiles of rows, so that the last need not be padded for every block.
	s.floats.Resize(roundUp(a.Rows, active.tile.rows), b.Rows)
	s.floats.RowRange(0, a.Rows).CopyFrom(a)
	left := operand{s.floats.Rows, b.Rows, s.floats.Stride, 1, s.floats.Data}
	s.sum(out[:a.Rows], b.Cols, active.tile, 4*b.Rows, func(strip Matrix, row, col int) {
		start := repeated(bias[col:col+strip.Cols], strip.Rows)
		s.edges.multiply(strip, start, left.block(row, 0, strip.Rows, b.Rows), b, 0, col)
	})
}

// A summer is the scratch space of a log-sum-exp.
type summer struct {
	floats Matrix
	bytes  []uint8
	edges  edges
	strip  Matrix
	exps   []float32
	rows   []runningSum
}

var summerPool = sync.Pool{New: func() any { return new(summer) }}

// stripWidth returns a number of columns whose weights, at colBytes each, suit the second-level cache.
func stripWidth(tile shape, colBytes int) int {
	const cacheBytes, maxCols = 200 << 10, 512
	pair := 2 * tile.cols // AVX-512 is quickest on two tiles at once
	return max(min(cacheBytes/colBytes, maxCols)/pair, 1) * pair
}

// sum has fill compute each strip, which is one tile high.
func (s *summer) sum(out []float32, cols int, tile shape, colBytes int, fill func(strip Matrix, row, col int)) {
	width := stripWidth(tile, colBytes)
	s.strip.Resize(tile.rows, width)
	s.exps = buffer.Resized(s.exps, width)
	s.rows = buffer.Resized(s.rows, len(out))
	for col := 0; col < cols; col += width {
		strip := s.strip
		strip.Cols = min(width, cols-col)
		for row := 0; row < len(out); row += tile.rows {
			fill(strip, row, col)
			for i := range min(tile.rows, len(out)-row) {
				if col == 0 {
					s.rows[row+i] = runningSum{shift: strip.Row(i)[0]}
				}
				s.rows[row+i].add(strip.Row(i), s.exps)
			}
		}
	}
	for i, r := range s.rows {
		out[i] = float32(float64(r.shift) + math.Log(r.sum))
	}
}

// A runningSum is Σ exp(x − shift). Any one of the x keeps it from underflowing,
// so the largest is looked for only when it threatens to overflow.
type runningSum struct {
	sum   float64
	shift float32
}

func (r *runningSum) add(x, scratch []float32) {
	sum := ExpSum(scratch, x, r.shift)
	if sum > 1e12 {
		top := slices.Max(x)
		r.sum = r.sum * math.Exp(float64(r.shift-top))
		r.shift = top
		sum = ExpSum(scratch, x, top)
	}
	r.sum += float64(sum)
}
