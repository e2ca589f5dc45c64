package kernel

import (
	"fmt"
	"sync"
)

// A block of the right operand stays in the second-level cache while every row
// of the left operand passes over it.
const blockDepth, blockCols = 256, 256

var zeros [blockCols]float32

// Product sets c = a·b + bias. The bias is a row, or nil.
func Product(c, a Matrix, b *Packed, bias []float32) {
	product(c, operand{a.Rows, a.Cols, a.Stride, 1, a.Data}, b, repeated(bias, c.Rows))
}

// AddProduct sets c = c + a·b.
func AddProduct(c, a Matrix, b *Packed) {
	product(c, operand{a.Rows, a.Cols, a.Stride, 1, a.Data}, b, c)
}

// ProductTransposed sets c = aᵀ·b.
func ProductTransposed(c, a Matrix, b *Packed) {
	product(c, operand{a.Cols, a.Rows, 1, a.Stride, a.Data}, b, Matrix{})
}

// An operand is a left operand, transposed or not: (i, k) is at i*stride + k*step.
type operand struct {
	rows, depth, stride, step int
	data                      []float32
}

func (a operand) block(row, k, rows, depth int) operand {
	data := a.data[row*a.stride+k*a.step:][:(rows-1)*a.stride+(depth-1)*a.step+1]
	return operand{rows, depth, a.stride, a.step, data}
}

// product sets c = base + a·b. A base with no columns stands for zeros.
func product(c Matrix, a operand, b *Packed, base Matrix) {
	if c.Rows != a.rows || a.depth != b.Rows || c.Cols != b.Cols {
		panic(fmt.Sprintf("kernel: %d×%d is not %d×%d by %d×%d", c.Rows, c.Cols, a.rows, a.depth, b.Rows, b.Cols))
	}
	edges := edgePool.Get().(*edges)
	defer edgePool.Put(edges)
	for col := 0; col < c.Cols; col += blockCols {
		cols := min(blockCols, c.Cols-col)
		first := repeated(zeros[:cols], c.Rows)
		if base.Cols > 0 {
			first = base.ColRange(col, col+cols)
		}
		for k := 0; k < a.depth; k += blockDepth {
			for row := 0; row < c.Rows; row += active.tile.rows {
				rows := min(active.tile.rows, c.Rows-row)
				strip := c.block(row, col, rows, cols)
				start := strip
				if k == 0 {
					start = first.RowRange(row, row+rows)
				}
				edges.multiply(strip, start, a.block(row, k, rows, min(blockDepth, a.depth-k)), b, k, col)
			}
		}
	}
}

// edges pads the tiles that overhang a matrix. Every element thus comes from
// the same chain of operations, wherever it lies.
type edges struct{ a, c Matrix }

var edgePool = sync.Pool{New: func() any { return new(edges) }}

// multiply sets one row of tiles, c = start + a·b, with b taken from (k, col) on.
func (e *edges) multiply(c, start Matrix, a operand, b *Packed, k, col int) {
	tile := active.tile
	run := func(c, start Matrix, col int) {
		active.product(c.Data, c.Stride, start.Data, start.Stride,
			a.data, a.stride, a.step, b.from(k, col), b.Rows*tile.cols, a.depth, c.Cols/tile.cols)
	}
	whole := c.Cols / tile.cols * tile.cols
	if c.Rows < tile.rows {
		a = e.pad(a)
		whole = 0
	}
	if whole > 0 {
		run(c, start, col)
	}
	rest := c.Cols - whole
	if rest > 0 {
		e.c.Resize(tile.rows, roundUp(rest, tile.cols))
		inside := e.c.block(0, 0, c.Rows, rest)
		inside.CopyFrom(start.ColRange(whole, c.Cols))
		run(e.c, e.c, col+whole)
		c.ColRange(whole, c.Cols).CopyFrom(inside)
	}
}

func (e *edges) pad(a operand) operand {
	e.a.Resize(active.tile.rows, a.depth)
	clear(e.a.Data)
	for i := range a.rows {
		row := e.a.Row(i)
		if a.step == 1 {
			copy(row, a.data[i*a.stride:])
			continue
		}
		for k := range row {
			row[k] = a.data[i*a.stride+k*a.step]
		}
	}
	return operand{e.a.Rows, a.depth, e.a.Stride, 1, e.a.Data}
}
