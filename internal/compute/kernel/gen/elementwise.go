package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// eachVector emits a loop over slices that are as long as x: one or more whole vectors.
func (w width) eachVector(slices []string, body func(at map[string]operand.Mem)) {
	i := build.GP64()
	length := build.Load(build.Param("x").Len(), build.GP64())
	at := map[string]operand.Mem{}
	for _, name := range slices {
		at[name] = operand.Mem{Base: base(name), Index: i, Scale: 4}
	}
	build.XORQ(i, i)
	build.Label("loop")
	body(at)
	build.ADDQ(operand.U8(w.lanes), i)
	build.CMPQ(i, length)
	build.JLT(operand.LabelRef("loop"))
}

// exp2 loads its constants, and returns the emitter of 2^x, which destroys x.
func (w width) exp2() func(x reg.VecVirtual) reg.VecVirtual {
	low, high, round := w.constant(minExponent), w.constant(maxExponent), w.constant(rounder)
	var terms []reg.VecVirtual
	for _, term := range powerOfTwo {
		terms = append(terms, w.constant(term))
	}
	return func(x reg.VecVirtual) reg.VecVirtual {
		power, result := w.vector(), w.vector()
		build.VMAXPS(x, low, x) // with x first, a NaN stays a NaN
		build.VMINPS(x, high, x)
		build.VADDPS(round, x, power)
		build.VSUBPS(round, power, result)
		build.VSUBPS(result, x, x)
		build.VMOVAPS(terms[0], result)
		for _, term := range terms[1:] {
			build.VFMADD213PS(term, x, result)
		}
		build.VPSLLD(operand.U8(23), power, power)
		build.VMULPS(power, result, result)
		return result
	}
}

// tanh x = (e^2x − 1) / (e^2x + 1)
func (w width) tanh() {
	w.begin("tanh", "func(x []float32)")
	exp2 := w.exp2()
	factor := w.constant(2 * math.Log2E)
	one := w.constant(1)
	w.eachVector([]string{"x"}, func(at map[string]operand.Mem) {
		v := w.vector()
		build.VMULPS(at["x"], factor, v)
		e := exp2(v)
		build.VADDPS(one, e, v)
		build.VSUBPS(one, e, e)
		build.VDIVPS(v, e, e)
		build.VMOVUPS(e, at["x"])
	})
	w.end()
}

// swish x = x × e^u / (e^u + 1), where u = linear×x + cubic×x³
func (w width) swish() {
	w.begin("swish", "func(x []float32, linear, cubic float32)")
	exp2 := w.exp2()
	linear, cubic := w.scalar("linear"), w.scalar("cubic")
	factor := w.constant(math.Log2E)
	build.VMULPS(factor, linear, linear)
	build.VMULPS(factor, cubic, cubic)
	one := w.constant(1)
	w.eachVector([]string{"x"}, func(at map[string]operand.Mem) {
		u := w.load(at["x"])
		build.VMULPS(u, u, u)
		build.VFMADD213PS(linear, cubic, u)
		build.VMULPS(at["x"], u, u)
		e := exp2(u)
		build.VADDPS(one, e, u)
		build.VDIVPS(u, e, e)
		build.VMULPS(at["x"], e, e)
		build.VMOVUPS(e, at["x"])
	})
	w.end()
}

func (w width) expSum() {
	w.begin("expSum", "func(y, x []float32, shift float32) float32")
	exp2 := w.exp2()
	factor := w.constant(math.Log2E)
	shift := w.scalar("shift")
	sum := w.zero()
	w.eachVector([]string{"y", "x"}, func(at map[string]operand.Mem) {
		v := w.load(at["x"])
		build.VSUBPS(shift, v, v)
		build.VMULPS(factor, v, v)
		e := exp2(v)
		build.VMOVUPS(e, at["y"])
		build.VADDPS(e, sum, sum)
	})
	w.returnSum(sum)
}

func (w width) dot() {
	w.begin("dot", "func(x, y []float32) float32")
	sum := w.zero()
	w.eachVector([]string{"x", "y"}, func(at map[string]operand.Mem) {
		build.VFMADD231PS(at["x"], w.load(at["y"]), sum)
	})
	w.returnSum(sum)
}

func (w width) scale() {
	w.begin("scale", "func(y, x []float32, factor float32)")
	factor := w.scalar("factor")
	w.eachVector([]string{"y", "x"}, func(at map[string]operand.Mem) {
		v := w.vector()
		build.VMULPS(at["x"], factor, v)
		build.VMOVUPS(v, at["y"])
	})
	w.end()
}

func (w width) scaleAdd() {
	w.begin("scaleAdd", "func(y []float32, keep float32, x []float32, add float32)")
	keep, add := w.scalar("keep"), w.scalar("add")
	w.eachVector([]string{"y", "x"}, func(at map[string]operand.Mem) {
		v := w.vector()
		build.VMULPS(at["y"], keep, v)
		build.VFMADD231PS(at["x"], add, v)
		build.VMOVUPS(v, at["y"])
	})
	w.end()
}

func (w width) multiply() {
	w.begin("multiply", "func(y, x []float32)")
	w.eachVector([]string{"y", "x"}, func(at map[string]operand.Mem) {
		v := w.load(at["y"])
		build.VMULPS(at["x"], v, v)
		build.VMOVUPS(v, at["y"])
	})
	w.end()
}
