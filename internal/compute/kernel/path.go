// Package kernel is the arithmetic of the networks, on the widest vectors that
// the processor has. On one path, a row's result never depends on the other rows.
package kernel

import (
	"fmt"
	"os"
	"strings"
)

//go:generate go -C gen run . -out ../simd_amd64.s -stubs ../simd_amd64.go -pkg kernel

// A path is the inner loops for one instruction set. Their twins in Go say what each does.
type path struct {
	name string

	// The elementwise loops take whole vectors; narrower does what is left over.
	lanes    int
	narrower *path
	tanh     func(x []float32)
	expSum   func(y, x []float32, shift float32) float32
	dot      func(x, y []float32) float32
	scale    func(y, x []float32, factor float32)
	scaleAdd func(y []float32, keep float32, x []float32, add float32)
	multiply func(y, x []float32)
	swish    func(x []float32, linear, cubic float32)

	dotRows func(y, x, rows []float32, offsets []int)
	sumRows func(y, weights, rows []float32, offsets []int)

	correlate func(y, x, weights []float32, count int)

	tile    shape
	product func(c []float32, cStride int, start []float32, startStride int,
		a []float32, aStride, aStep int, b []float32, bStride, depth, panels int)

	tileInt8      shape
	sumPowersInt8 func(sums []float32, a []uint8, aStride int, b []int8, scale, bias []float32, groups, panels int)
	productBlocks func(c []float32, cStride int, a, b []uint8, depth, panels int)
	quantize      func(blocks []uint8, x []float32, pairs float32)

	spin func(steps int) // a tile's arithmetic and nothing else; may be nil
}

type shape struct{ rows, cols int }

const variable = "SHORTLIST_KERNEL"

var active, errChoice = choose(os.Getenv(variable))

func choose(name string) (*path, error) {
	var names []string
	for p := widest(); p != nil; p = p.narrower {
		if name == "" || name == p.name {
			return p, nil
		}
		names = append(names, p.name)
	}
	return &portable, fmt.Errorf("%s is %q, but this processor has only %s", variable, name, strings.Join(names, ", "))
}

// Check reports an error if the environment asks for a path that cannot run here.
func Check() error { return errChoice }

// Name returns the name of the path in use.
func Name() string { return active.name }

// HasInt8 reports whether [Quantized] and [Blocks] run on vectors. If not, they are slower than [Packed].
func HasInt8() bool { return active.tileInt8 != portable.tileInt8 }

// Spin keeps the vector units busy, and returns how many floating-point
// operations it did: none on a path whose peak we cannot measure.
func Spin(steps int) float64 {
	if active.spin == nil || steps < 1 {
		return 0
	}
	active.spin(steps)
	return 2 * float64(steps) * float64(active.tile.rows*active.tile.cols)
}
