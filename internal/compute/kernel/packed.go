package kernel

import "github.com/shortlist-mt/shortlist/internal/compute/buffer"

// A Packed is the right operand of a product. Its columns are grouped in panels
// as wide as a tile, so that the inner loop reads memory in order. Goroutines
// may fill different parts of it at once.
type Packed struct {
	Rows, Cols int
	data       []float32 // [panel][row][column]
}

// PackTransposed returns mᵀ as a right operand.
func PackTransposed(m Matrix) *Packed {
	var p Packed
	p.Resize(m.Cols, m.Rows)
	p.SetCols(0, m)
	return &p
}

// Resize prepares p to be filled, and reuses its memory.
func (p *Packed) Resize(rows, cols int) {
	*p = Packed{rows, cols, buffer.Resized(p.data, rows*roundUp(cols, active.tile.cols))}
}

// SetRows copies m to the rows from first on.
func (p *Packed) SetRows(first int, m Matrix) {
	width := active.tile.cols
	for i := range m.Rows {
		row := m.Row(i)
		at := (first + i) * width
		for ; len(row) >= width; row, at = row[width:], at+p.Rows*width {
			// Fixed-size copies through a value compile to a few moves.
			for j := 0; j < width; j += 16 {
				values := [16]float32(row[j:])
				*(*[16]float32)(p.data[at+j:]) = values
			}
		}
		if len(row) > 0 {
			copy(p.data[at:], row)
		}
	}
}

// SetCols copies the rows of m to the columns from first on.
func (p *Packed) SetCols(first int, m Matrix) {
	width := active.tile.cols
	for i := 0; i < m.Rows; {
		col := first + i
		dst := p.data[col/width*width*p.Rows+col%width:]
		if col%4 == 0 && i+4 <= m.Rows {
			interleave(dst, width, m.Row(i), m.Row(i+1), m.Row(i+2), m.Row(i+3))
			i += 4
			continue
		}
		for k, v := range m.Row(i) {
			dst[k*width] = v
		}
		i++
	}
}

func interleave(dst []float32, stride int, a, b, c, d []float32) {
	b, c, d = b[:len(a)], c[:len(a)], d[:len(a)]
	for k := range a {
		four := (*[4]float32)(dst[k*stride : k*stride+4])
		four[0], four[1], four[2], four[3] = a[k], b[k], c[k], d[k]
	}
}

// from returns the data from a row and a panel's first column on.
func (p *Packed) from(row, col int) []float32 {
	return p.data[col*p.Rows+row*active.tile.cols:]
}
