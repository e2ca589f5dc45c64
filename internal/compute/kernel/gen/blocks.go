package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of the kernel package's block, and its bound.
const (
	blockSteps                               = 8 // of four levels
	scaleAt, halvesAt, wholeAt, bytesInBlock = 32, 36, 40, 44
	maxNorm                                  = 178.9
)

func (w width) productBlocks() {
	w.begin("productBlocks", "func(c []float32, cStride int, a, b []uint8, depth, panels int)")
	panelBytes := 2 * w.bytes() * (blockSteps + 1) // of a block's levels, and its scales
	aStride, bStride := integer("depth"), integer("depth")
	build.IMUL3Q(operand.U32(bytesInBlock), aStride, aStride)
	build.IMUL3Q(operand.U32(panelBytes), bStride, bStride)
	w.eachSpan(bStride, func(sums tiles, b panelPointers, column reg.Register) {
		a := leftRows(aStride)
		repeat("depth", 1, func(int) {
			w.sumBlock(sums, a, b)
			w.addScaled(sums, a, b, column)
			a.advance(operand.U32(bytesInBlock))
			build.ADDQ(operand.U32(panelBytes), b.pointer)
		})
	})
	w.end()
}

// sumBlock leaves the products of one block in sums, as 32-bit integers.
func (w width) sumBlock(sums tiles, a rowPointers, b panelPointers) {
	startAt := wholeAt
	add := func(left, right, sum reg.VecVirtual) { build.VPDPBUSD(left, right, sum) }
	if w.lanes < 16 {
		startAt = halvesAt
		add = func(left, right, sum reg.VecVirtual) {
			pairs := w.vector()
			build.VPMADDUBSW(left, right, pairs)
			build.VPADDW(pairs, sum, sum)
		}
	}
	for i := range sums {
		for _, sum := range sums[i] {
			build.VBROADCASTSS(a.at(i).Offset(startAt), sum)
		}
	}
	for step := range blockSteps {
		w.outer(sums, a, 4*step, b, step, add)
	}
	if w.lanes < 16 {
		ones := w.words(1)
		sums.each(func(_ int, v reg.VecVirtual) { build.VPMADDWD(ones, v, v) })
	}
}

// addScaled multiplies the sums by the scales of both blocks, and adds them to c.
func (w width) addScaled(sums tiles, a rowPointers, b panelPointers, column reg.Register) {
	var scales []reg.VecVirtual
	for j := range sums[0] {
		scales = append(scales, w.load(b.at(j/2).Offset((2*blockSteps+j%2)*w.bytes())))
	}
	var scale reg.VecVirtual
	row := 0
	w.visit(sums, "c", column, func(v reg.VecVirtual, j int, at operand.Mem) {
		if j == 0 {
			scale = w.broadcast(a.at(row).Offset(scaleAt))
			row++
		}
		build.VCVTDQ2PS(v, v)
		build.VMULPS(scales[j], v, v)
		build.VFMADD213PS(at, scale, v)
		build.VMOVUPS(v, at)
	})
}

// words returns a vector of one 16-bit integer.
func (w width) words(value int16) reg.VecVirtual {
	return w.constant(math.Float32frombits(uint32(uint16(value)) * 0x0001_0001))
}

// quantize holds a block in four vectors of AVX2, which the wider path uses too.
func quantize() {
	w := avx2
	w.begin("quantize", "func(blocks []uint8, x []float32, pairs float32)")
	out, x := operand.Mem{Base: base("blocks")}, operand.Mem{Base: base("x")}
	left := build.Load(build.Param("x").Len(), build.GP64())
	build.Label("block")
	var values []reg.VecVirtual
	for j := range 4 {
		values = append(values, w.load(x.Offset(j*w.bytes())))
	}
	hadamard(values)
	scale := blockScale(values)
	build.VMOVSS(scale.AsX(), out.Offset(scaleAt))
	build.VDIVPS(scale, w.constant(1), scale)
	for _, v := range values {
		build.VMULPS(scale, v, v)
		build.VCVTPS2DQ(v, v)
	}
	storeLevels(values, out)
	build.ADDQ(operand.U8(bytesInBlock), out.Base)
	build.ADDQ(operand.U32(4*w.bytes()), x.Base)
	build.SUBQ(operand.U8(4*w.lanes), left)
	build.JGT(operand.LabelRef("block"))
	w.end()
}

// swapped returns v with each float in the place of the one that is 1, 2 or 4 lanes away.
func swapped(v reg.VecVirtual, span int) reg.VecVirtual {
	other := build.YMM()
	switch span {
	case 1:
		build.VPERMILPS(operand.U8(0b10_11_00_01), v, other)
	case 2:
		build.VPERMILPS(operand.U8(0b01_00_11_10), v, other)
	case 4:
		build.VPERM2F128(operand.U8(1), v, v, other)
	}
	return other
}

func hadamard(values []reg.VecVirtual) {
	for i, upper := range []operand.U8{0b10101010, 0b11001100, 0b11110000} {
		signs := avx2.constant(1)
		build.VBLENDPS(upper, avx2.constant(-1), signs, signs)
		for _, v := range values {
			build.VFMADD213PS(swapped(v, 1<<i), signs, v)
		}
	}
	for _, pair := range [][2]int{{0, 1}, {2, 3}, {0, 2}, {1, 3}} {
		low, high, sum := values[pair[0]], values[pair[1]], build.YMM()
		build.VADDPS(high, low, sum)
		build.VSUBPS(high, low, high)
		values[pair[0]] = sum
	}
}

// blockScale returns the finest step at which the values keep their bounds, in every lane.
func blockScale(values []reg.VecVirtual) reg.VecVirtual {
	w := avx2
	pairs, sign := w.scalar("pairs"), w.constant(math.Float32frombits(1<<31))
	largest, squares := w.zero(), w.zero()
	for _, v := range values {
		pair, size := swapped(v, 1), w.vector()
		build.VFMADD213PS(v, pairs, pair)
		build.VANDNPS(pair, sign, pair)
		build.VANDNPS(v, sign, size)
		build.VMAXPS(pair, size, size)
		build.VMAXPS(size, largest, largest)
		build.VFMADD231PS(v, v, squares)
	}
	for _, span := range []int{1, 4} {
		build.VMAXPS(swapped(largest, span), largest, largest)
		build.VADDPS(swapped(squares, span), squares, squares)
	}
	build.VSQRTPS(squares, squares)
	build.VMULPS(w.constant(1/maxNorm), squares, squares)
	build.VMULPS(w.constant(1.0/math.MaxInt8), largest, largest)
	build.VMAXPS(w.constant(1e-15), largest, largest)
	build.VMAXPS(squares, largest, largest) // with squares first, a NaN stays a NaN
	build.VMAXPS(swapped(largest, 2), largest, largest)
	return largest
}

// storeLevels narrows 32-bit levels to bytes, and stores them with the sums that undo the weights' offset.
func storeLevels(values []reg.VecVirtual, out operand.Mem) {
	levels, upper, sums := values[0], build.XMM(), build.YMM()
	build.VPACKSSDW(values[1], values[0], values[0])
	build.VPACKSSDW(values[3], values[2], values[2])
	build.VPACKSSWB(values[2], values[0], levels)
	build.VPMADDUBSW(levels, avx2.words(0x0101), sums)

	// Packing has left each vector's first four levels in the lower half, and its last four in the upper.
	ordered := build.XMM()
	build.VEXTRACTI128(operand.U8(1), levels, upper)
	build.VPUNPCKLDQ(upper, levels.AsX(), ordered)
	build.VMOVUPS(ordered, out)
	build.VPUNPCKHDQ(upper, levels.AsX(), ordered)
	build.VMOVUPS(ordered, out.Offset(16))

	for _, span := range []int{1, 2, 4} {
		build.VPADDW(swapped(sums, span), sums, sums)
	}
	offset := avx2.words(-128)
	build.VPMULLW(offset.AsX(), sums.AsX(), upper)
	build.VMOVSS(upper, out.Offset(halvesAt))
	build.VPMADDWD(offset.AsX(), sums.AsX(), upper)
	build.VMOVSS(upper, out.Offset(wholeAt))
}
