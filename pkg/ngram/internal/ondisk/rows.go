package ondisk

import (
	"bufio"
	"cmp"
	"io"
	"math"

	"github.com/shortlist-mt/shortlist/internal/compute/scratch"
	"github.com/shortlist-mt/shortlist/internal/store/mapped"
)

// rows is a file of rows of numbers, all of one width. It is written through, and then read through any number of times.
type rows struct {
	*scratch.File
	width int
}

func newRows(width int) (rows, error) {
	file, err := scratch.New()
	return rows{file, width}, err
}

func (r rows) add(row []uint32) { r.Write(mapped.Bytes(row)) }

func (r rows) count() int { return int(r.Size() / int64(4*r.width)) }

// A rowReader keeps its first error, and then gives zeros.
type rowReader struct {
	in           *bufio.Reader
	width, left  int
	buffer, rest []uint32
	err          error
}

func (r rows) reader() *rowReader {
	const bufferRows = 8192
	in, err := r.Rewind()
	return &rowReader{in: in, width: r.width, left: r.count(), buffer: make([]uint32, bufferRows*r.width), err: err}
}

// peek returns the next row, which is valid until the one after it is asked for; or nil at the end.
func (r *rowReader) peek() []uint32 {
	if len(r.rest) == 0 {
		r.rest = r.read(r.buffer)
	}
	if len(r.rest) == 0 {
		return nil
	}
	return r.rest[:r.width]
}

func (r *rowReader) skip() { r.rest = r.rest[r.width:] }

// read fills as much of a buffer as there are rows for. It does not go with peek.
func (r *rowReader) read(buffer []uint32) []uint32 {
	count := min(len(buffer)/r.width, r.left)
	r.left -= count
	buffer = buffer[:count*r.width]
	_, err := io.ReadFull(r.in, mapped.Bytes(buffer))
	r.err = cmp.Or(r.err, err)
	if r.err != nil {
		clear(buffer)
	}
	return buffer
}

func putFloat(pair []uint32, x float64) {
	pair[0], pair[1] = uint32(math.Float64bits(x)), uint32(math.Float64bits(x)>>32)
}

func floatIn(pair []uint32) float64 {
	return math.Float64frombits(uint64(pair[0]) | uint64(pair[1])<<32)
}
