package kernel

import (
	"encoding/binary"
	"math"
	"sync"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
)

const (
	blockSize = 32

	// AVX2 adds a block's products in two 16-bit sums, each of two levels in every four. If either
	// operand's levels there have a norm of 181 at most, the sum fits. Rounding adds up to 2 to a norm.
	maxNorm = 178.9

	// A weight is stored as an unsigned byte, this much above its level.
	weightOffset = 128

	// A block of a column takes its levels and its scale.
	columnBytes = blockSize + 4
)

// A block is 32 values in 8 bits. They are first mixed by a Hadamard matrix, which spreads an outlier
// over them all. Both operands are mixed alike, so their product only gains a factor of blockSize.
// A block of the left operand has its signed levels, and then:
const (
	scaleAt    = blockSize // a float32
	halvesAt   = 36        // two int16, which cancel weightOffset in the 16-bit sums as they wrap around
	wholeAt    = 40        // an int32, which cancels it in a 32-bit sum
	blockBytes = 44
)

var little = binary.LittleEndian

func scaleOf(block []uint8) float32 { return math.Float32frombits(little.Uint32(block[scaleAt:])) }

// Blocks is a right operand in 8 bits for inputs of any size: both operands have a scale for each block
// of 32 values. Goroutines may fill different columns at once.
type Blocks struct {
	Rows, Cols int

	centre, gain []float32
	inverse      []float32 // of gain
	depth        int       // in blocks
	data         []uint8   // [panel][block]: the levels as [row/4][column][row%4], then each column's scale
}

// NewBlocks returns an operand b to be filled, whose products are (a − centre)·b. Before they are
// rounded, the columns of a are multiplied by gain and the rows of b divided by it.
func NewBlocks(cols int, centre, gain []float32) *Blocks {
	b := &Blocks{Rows: len(centre), Cols: cols, centre: centre, gain: gain}
	for _, g := range gain {
		b.inverse = append(b.inverse, 1/g)
	}
	b.depth = roundUp(b.Rows, blockSize) / blockSize
	b.data = make([]uint8, roundUp(cols, active.tileInt8.cols)*b.depth*columnBytes)
	return b
}

// SetCols rounds the rows of m into the columns from first on.
func (b *Blocks) SetCols(first int, m Matrix) {
	width := active.tileInt8.cols
	values := make([]float32, b.depth*blockSize)
	blocks := make([]uint8, b.depth*blockBytes)
	for i := range m.Rows {
		copy(values, m.Row(i))
		Multiply(values, b.inverse)
		active.quantize(blocks, values, 0)
		lane := (first + i) % width
		panel := b.from(first + i - lane)
		for k := range b.depth {
			block := blocks[k*blockBytes:][:blockBytes]
			dst := panel[k*width*columnBytes+4*lane:]
			for at := 0; at < blockSize; at += 4 {
				little.PutUint32(dst[at*width:], little.Uint32(block[at:])^weightOffset*0x01010101)
			}
			little.PutUint32(dst[scaleAt*width:], math.Float32bits(scaleOf(block)/blockSize))
		}
	}
}

// from returns the data from a panel's first column on.
func (b *Blocks) from(col int) []uint8 { return b.data[col*b.depth*columnBytes:] }

// Product sets c = (a − centre)·b + bias.
func (b *Blocks) Product(c, a Matrix, bias []float32) {
	left := b.round(a)
	defer roundedPool.Put(left)
	tile := active.tileInt8
	width := stripWidth(tile, b.depth*columnBytes)
	for col := 0; col < b.Cols; col += width {
		for row := 0; row < a.Rows; row += tile.rows {
			strip := c.block(row, col, min(tile.rows, a.Rows-row), min(width, b.Cols-col))
			if strip.Rows == tile.rows && strip.Cols%tile.cols == 0 {
				b.multiply(strip, left, row, col, bias)
				continue
			}
			left.edge.Resize(tile.rows, width)
			b.multiply(left.edge.ColRange(0, strip.Cols), left, row, col, bias)
			strip.CopyFrom(left.edge)
		}
	}
}

// LogSumExp is the function [LogSumExp] of that product.
func (b *Blocks) LogSumExp(out []float32, a Matrix, bias []float32) {
	left := b.round(a)
	defer roundedPool.Put(left)
	s := summerPool.Get().(*summer)
	defer summerPool.Put(s)
	s.sum(out[:a.Rows], b.Cols, active.tileInt8, b.depth*columnBytes, func(strip Matrix, row, col int) {
		b.multiply(strip, left, row, col, bias)
	})
}

// multiply sets a strip that is one tile high, and has room for whole tiles.
func (b *Blocks) multiply(strip Matrix, left *rounded, row, col int, bias []float32) {
	strip.CopyFrom(repeated(bias[col:col+strip.Cols], strip.Rows))
	width := active.tileInt8.cols
	active.productBlocks(strip.Data, strip.Stride, left.blocks[row*b.depth*blockBytes:], b.from(col),
		b.depth, (strip.Cols+width-1)/width)
}

// A rounded is a left operand, padded to whole tiles, and scratch space.
type rounded struct {
	blocks []uint8
	values []float32
	edge   Matrix
}

var roundedPool = sync.Pool{New: func() any { return new(rounded) }}

func (b *Blocks) round(a Matrix) *rounded {
	r := roundedPool.Get().(*rounded)
	r.blocks = buffer.Resized(r.blocks, roundUp(a.Rows, active.tileInt8.rows)*b.depth*blockBytes)
	r.values = buffer.Resized(r.values, b.depth*blockSize)
	clear(r.values)
	for i := range a.Rows {
		copy(r.values, a.Row(i))
		ScaleAdd(r.values, 1, b.centre, -1)
		Multiply(r.values, b.gain)
		active.quantize(r.blocks[i*b.depth*blockBytes:], r.values, 1)
	}
	return r
}
