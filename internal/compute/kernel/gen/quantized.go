package main

import (
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A group of the 8-bit product is five steps of four bytes.
const groupSteps = 5

// Each row has room for sixteen partial sums.
const sumsBytes = 64

// sumPowersInt8 takes the powers while a tile's products are still in registers.
func (w width) sumPowersInt8() {
	w.begin("sumPowersInt8", "func(sums []float32, a []uint8, aStride int, "+
		"b []int8, scale, bias []float32, groups, panels int)")
	aStride, bStride := integer("aStride"), integer("groups")
	build.IMUL3Q(operand.U32(2*w.bytes()*groupSteps), bStride, bStride)
	sumBytes := w.sumBytesInWords
	if w.lanes == 16 {
		sumBytes = w.sumBytesVNNI
	}
	w.eachSpan(bStride, func(products tiles, b panelPointers, column reg.Register) {
		integers := sumBytes(products, leftRows(aStride), b)
		scale := operand.Mem{Base: base("scale"), Index: column, Scale: 1}
		bias := operand.Mem{Base: base("bias"), Index: column, Scale: 1}
		sums := operand.Mem{Base: base("sums")}
		const together = 3 // as many as the registers beside a tile allow
		values, across := slices.Concat(products[:]...), len(products[0])
		for first := 0; first < len(values); first += together {
			for i := first; i < first+together; i++ {
				offset := i % across * w.bytes()
				build.VCVTDQ2PS(integers[i], values[i])
				build.VFMADD213PS(bias.Offset(offset), w.load(scale.Offset(offset)), values[i])
			}
			w.exp2(values[first : first+together])
			for i := first; i < first+together; i++ {
				addAcross(sums.Offset(i/across*sumsBytes), products[i/across], i%across)
			}
		}
	})
	w.end()
}

// addAcross takes a row's jth vector into its running sum, which begins and ends in memory.
func addAcross(sum operand.Mem, row []reg.VecVirtual, j int) {
	if j == 0 {
		build.VADDPS(sum, row[0], row[0])
	} else {
		build.VADDPS(row[j-1], row[j], row[j])
	}
	if j == len(row)-1 {
		build.VMOVUPS(row[j], sum)
	}
}

func (w width) group(sums tiles, a rowPointers, b panelPointers, add func(step int, left, right, sum reg.VecVirtual)) {
	for step := range groupSteps {
		w.outer(sums, a, 4*step, b, step, func(left, right, sum reg.VecVirtual) { add(step, left, right, sum) })
	}
	a.advance(operand.U32(4 * groupSteps))
	build.ADDQ(operand.U32(2*w.bytes()*groupSteps), b.pointer)
}

// sumBytesVNNI returns where it has left the 32-bit sums.
func (w width) sumBytesVNNI(sums tiles, a rowPointers, b panelPointers) (wide []operand.Op) {
	sums.each(func(_ int, v reg.VecVirtual) { build.VXORPS(v, v, v) })
	repeat("groups", 1, func(int) {
		w.group(sums, a, b, func(_ int, left, right, sum reg.VecVirtual) { build.VPDPBUSD(right, left, sum) })
	})
	sums.each(func(_ int, v reg.VecVirtual) { wide = append(wide, v) })
	return wide
}

// sumBytesInWords adds each group up in 16 bits, where the weights' scale rules
// out overflow, and only then widens it. The wide sums live on the stack.
func (w width) sumBytesInWords(sums tiles, a rowPointers, b panelPointers) (wide []operand.Op) {
	// The sums are aligned, so that none lies across two cache lines.
	aligned := build.GP64()
	build.LEAQ(build.AllocLocal((2*tileRows+1)*w.bytes()).Offset(w.bytes()), aligned)
	build.ANDQ(operand.I8(-w.bytes()), aligned)
	zero := w.zero()
	sums.each(func(i int, _ reg.VecVirtual) {
		wide = append(wide, operand.Mem{Base: aligned, Disp: i * w.bytes()})
		build.VMOVUPS(zero, wide[i])
	})
	repeat("groups", 1, func(int) {
		w.group(sums, a, b, func(step int, left, right, sum reg.VecVirtual) {
			if step == 0 {
				build.VPMADDUBSW(right, left, sum)
				return
			}
			pairs := w.vector()
			build.VPMADDUBSW(right, left, pairs)
			build.VPADDW(pairs, sum, sum)
		})
		ones := w.words(1)
		sums.each(func(i int, v reg.VecVirtual) {
			build.VPMADDWD(ones, v, v)
			build.VPADDD(wide[i], v, v)
			build.VMOVUPS(v, wide[i])
		})
	})
	return wide
}
