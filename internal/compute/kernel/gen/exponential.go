package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An exponential is a long chain of dependent steps, so the loops take this many side by side.
const chains = 4

func (w width) loadEach(at position, slice string, vectors int) (values []reg.VecVirtual) {
	for j := range vectors {
		values = append(values, w.load(at.in(slice, j)))
	}
	return values
}

// apply emits v = v op constant for each of the values.
func (w width) apply(op func(...operand.Op), constant reg.VecVirtual, values []reg.VecVirtual) {
	for _, v := range values {
		op(v, constant, v) // with v first, a NaN stays a NaN
	}
}

// exp2 replaces each x with 2^x.
func (w width) exp2(xs []reg.VecVirtual) {
	w.apply(build.VMAXPS, w.constant(minExponent), xs)
	w.apply(build.VMINPS, w.constant(maxExponent), xs)
	round := w.constant(rounder)
	var powers, results []reg.VecVirtual
	for _, x := range xs {
		power, nearest := w.vector(), w.vector()
		build.VADDPS(round, x, power)
		build.VSUBPS(round, power, nearest)
		build.VSUBPS(nearest, x, x)
		build.VPSLLD(operand.U8(23), power, power)
		powers = append(powers, power)
	}
	for range xs {
		results = append(results, w.constant(powerOfTwo[0]))
	}
	for _, value := range powerOfTwo[1:] {
		term := w.constant(value)
		for j, x := range xs {
			build.VFMADD213PS(term, x, results[j])
		}
	}
	for j, x := range xs {
		build.VMULPS(powers[j], results[j], x)
	}
}

// tanh x = (e^2x − 1) / (e^2x + 1)
func (w width) tanh() {
	w.begin("tanh", "func(x []float32)")
	w.eachVector([]string{"x"}, chains, func(at position, vectors int) {
		values := w.loadEach(at, "x", vectors)
		w.apply(build.VMULPS, w.constant(2*math.Log2E), values)
		w.exp2(values)
		one := w.constant(1)
		for j, e := range values {
			below := w.vector()
			build.VADDPS(one, e, below)
			build.VSUBPS(one, e, e)
			build.VDIVPS(below, e, e)
			build.VMOVUPS(e, at.in("x", j))
		}
	})
	w.end()
}

// swish x = x × e^u / (e^u + 1), where u = linear×x + cubic×x³
func (w width) swish() {
	w.begin("swish", "func(x []float32, linear, cubic float32)")
	linear, cubic := w.scalar("linear"), w.scalar("cubic")
	w.apply(build.VMULPS, w.constant(math.Log2E), []reg.VecVirtual{linear, cubic})
	w.eachVector([]string{"x"}, chains, func(at position, vectors int) {
		values := w.loadEach(at, "x", vectors)
		for j, u := range values {
			build.VMULPS(u, u, u)
			build.VFMADD213PS(linear, cubic, u)
			build.VMULPS(at.in("x", j), u, u)
		}
		w.exp2(values)
		one := w.constant(1)
		for j, e := range values {
			below := w.vector()
			build.VADDPS(one, e, below)
			build.VDIVPS(below, e, e)
			build.VMULPS(at.in("x", j), e, e)
			build.VMOVUPS(e, at.in("x", j))
		}
	})
	w.end()
}

func (w width) expSum() {
	w.begin("expSum", "func(y, x []float32, shift float32) float32")
	shift := w.scalar("shift")
	sum := w.zero()
	w.eachVector([]string{"y", "x"}, chains, func(at position, vectors int) {
		values := w.loadEach(at, "x", vectors)
		for _, v := range values {
			build.VSUBPS(shift, v, v)
		}
		w.apply(build.VMULPS, w.constant(math.Log2E), values)
		w.exp2(values)
		for j, e := range values {
			build.VMOVUPS(e, at.in("y", j))
			build.VADDPS(e, sum, sum)
		}
	})
	w.returnSum(sum)
}
