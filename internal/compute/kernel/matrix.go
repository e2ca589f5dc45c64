package kernel

import "github.com/shortlist-mt/shortlist/internal/compute/buffer"

// A Matrix is stored row by row, Stride floats apart.
type Matrix struct {
	Rows, Cols, Stride int
	Data               []float32
}

// Dense returns a matrix of zeros with no gaps between its rows.
func Dense(rows, cols int) Matrix {
	return Matrix{rows, cols, cols, make([]float32, rows*cols)}
}

// Resize makes m a scratch matrix of the given size, and reuses its memory.
func (m *Matrix) Resize(rows, cols int) {
	// An odd number of cache lines, so that a column does not crowd one set of the cache.
	stride := roundUp(cols, 16) | 16
	*m = Matrix{rows, cols, stride, buffer.Resized(m.Data, rows*stride)}
}

// Row returns row i.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols:m.Cols] }

// RowRange returns a view of some rows.
func (m Matrix) RowRange(from, to int) Matrix { return m.block(from, 0, to-from, m.Cols) }

// ColRange returns a view of some columns.
func (m Matrix) ColRange(from, to int) Matrix { return m.block(0, from, m.Rows, to-from) }

func (m Matrix) block(row, col, rows, cols int) Matrix {
	if rows == 0 {
		return Matrix{0, cols, m.Stride, nil}
	}
	return Matrix{rows, cols, m.Stride, m.Data[row*m.Stride+col:][:(rows-1)*m.Stride+cols]}
}

// CopyFrom fills m with the first rows of src.
func (m Matrix) CopyFrom(src Matrix) {
	for i := range m.Rows {
		copy(m.Row(i), src.Row(i))
	}
}

// SetTransposed sets m = srcᵀ.
func (m Matrix) SetTransposed(src Matrix) {
	whole := src.Rows &^ 3
	for i := 0; i < whole; i += 4 {
		interleave(m.Data[i:], m.Stride, src.Row(i), src.Row(i+1), src.Row(i+2), src.Row(i+3))
	}
	for i := whole; i < src.Rows; i++ {
		for j, v := range src.Row(i) {
			m.Row(j)[i] = v
		}
	}
}

// repeated is a matrix whose rows are all the same.
func repeated(row []float32, rows int) Matrix { return Matrix{rows, len(row), 0, row} }

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
