package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A position is how far a loop has come along its slices.
type position struct {
	bases map[string]reg.Register
	index reg.Register
	step  int // bytes in a vector
}

// in returns the place of the jth vector from here.
func (p position) in(slice string, j int) operand.Mem {
	return operand.Mem{Base: p.bases[slice], Index: p.index, Scale: 4, Disp: j * p.step}
}

// eachVector emits a loop over slices that are as long as x, which is whole vectors.
// The body takes most vectors at a time, and then one.
func (w width) eachVector(slices []string, most int, body func(at position, vectors int)) {
	at := position{map[string]reg.Register{}, build.GP64(), w.bytes()}
	for _, name := range slices {
		at.bases[name] = base(name)
	}
	build.XORQ(at.index, at.index)
	left := build.Load(build.Param("x").Len(), build.GP64())
	build.SHRQ(operand.U8(bits.TrailingZeros(uint(w.lanes))), left)
	countDown("vectors", left, most, func(vectors int) {
		body(at, vectors)
		build.ADDQ(operand.U8(vectors*w.lanes), at.index)
	})
}

func (w width) dot() {
	w.begin("dot", "func(x, y []float32) float32")
	sum := w.zero()
	w.eachVector([]string{"x", "y"}, 1, func(at position, _ int) {
		build.VFMADD231PS(at.in("x", 0), w.load(at.in("y", 0)), sum)
	})
	w.returnSum(sum)
}

func (w width) scale() {
	w.begin("scale", "func(y, x []float32, factor float32)")
	factor := w.scalar("factor")
	w.eachVector([]string{"y", "x"}, 1, func(at position, _ int) {
		v := w.vector()
		build.VMULPS(at.in("x", 0), factor, v)
		build.VMOVUPS(v, at.in("y", 0))
	})
	w.end()
}

func (w width) scaleAdd() {
	w.begin("scaleAdd", "func(y []float32, keep float32, x []float32, add float32)")
	keep, add := w.scalar("keep"), w.scalar("add")
	w.eachVector([]string{"y", "x"}, 1, func(at position, _ int) {
		v := w.vector()
		build.VMULPS(at.in("y", 0), keep, v)
		build.VFMADD231PS(at.in("x", 0), add, v)
		build.VMOVUPS(v, at.in("y", 0))
	})
	w.end()
}

func (w width) multiply() {
	w.begin("multiply", "func(y, x []float32)")
	w.eachVector([]string{"y", "x"}, 1, func(at position, _ int) {
		v := w.load(at.in("y", 0))
		build.VMULPS(at.in("x", 0), v, v)
		build.VMOVUPS(v, at.in("y", 0))
	})
	w.end()
}
