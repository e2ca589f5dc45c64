package main

import (
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A tile is six rows of sums, two vectors wide. Where the registers hold more,
// tiles go side by side: that takes fewer loads for each product than more rows would.
const tileRows = 6

// tiles are the sums that stay in registers, by row and vector.
type tiles [tileRows][]reg.VecVirtual

func (w width) newTiles(panels int) (t tiles) {
	for i := range t {
		for range 2 * panels {
			t[i] = append(t[i], w.vector())
		}
	}
	return t
}

func (t tiles) each(do func(i int, v reg.VecVirtual)) {
	for i, v := range slices.Concat(t[:]...) {
		do(i, v)
	}
}

// visit pairs each vector of sums with its place in a matrix.
func (w width) visit(t tiles, matrix string, column reg.Register, do func(v reg.VecVirtual, j int, at operand.Mem)) {
	row, step := base(matrix), stride(matrix+"Stride")
	for i := range t {
		if i > 0 {
			build.ADDQ(step, row)
		}
		for j, v := range t[i] {
			do(v, j, operand.Mem{Base: row, Index: column, Scale: 1, Disp: j * w.bytes()})
		}
	}
}

// rowPointers reach the rows of the left operand, three from each pointer.
type rowPointers struct {
	pointers []reg.Register
	stride   reg.Register
}

func leftRows(stride reg.Register) rowPointers {
	r := rowPointers{pointers: []reg.Register{base("a")}, stride: stride}
	for len(r.pointers) < tileRows/3 {
		next := build.GP64()
		build.LEAQ(operand.Mem{Base: r.pointers[len(r.pointers)-1], Index: stride, Scale: 2}, next)
		build.ADDQ(stride, next)
		r.pointers = append(r.pointers, next)
	}
	return r
}

func (r rowPointers) at(row int) operand.Mem {
	if row%3 == 0 {
		return operand.Mem{Base: r.pointers[row/3]}
	}
	return operand.Mem{Base: r.pointers[row/3], Index: r.stride, Scale: uint8(row % 3)}
}

func (r rowPointers) advance(by operand.Op) {
	for _, pointer := range r.pointers {
		build.ADDQ(by, pointer)
	}
}

// panelPointers reach the panels of the right operand, one for each tile.
type panelPointers struct{ pointer, stride reg.Register }

func rightPanels(first, stride reg.Register) panelPointers {
	p := panelPointers{build.GP64(), stride}
	build.MOVQ(first, p.pointer)
	return p
}

func (p panelPointers) at(panel int) operand.Mem {
	if panel == 0 {
		return operand.Mem{Base: p.pointer}
	}
	return operand.Mem{Base: p.pointer, Index: p.stride, Scale: uint8(panel)}
}

// A multiplyAdd emits sum += left × right.
type multiplyAdd func(left, right, sum reg.VecVirtual)

// outer multiplies four bytes of each left row by one row of each panel.
func (w width) outer(t tiles, a rowPointers, offset int, b panelPointers, row int, add multiplyAdd) {
	var right []reg.VecVirtual
	for j := range t[0] {
		right = append(right, w.load(b.at(j/2).Offset((2*row+j%2)*w.bytes())))
	}
	for i := range t {
		left := w.broadcast(a.at(i).Offset(offset))
		for j, sum := range t[i] {
			add(left, right[j], sum)
		}
	}
}

// eachSpan emits the loop over the panels of b, which are bStride bytes apart.
// The body gets the tiles' offset in a row of c.
func (w width) eachSpan(bStride reg.Register, body func(sums tiles, b panelPointers, column reg.Register)) {
	first := base("b")
	column := build.GP64()
	build.XORQ(column, column)
	repeat("panels", w.span, func(panels int) {
		body(w.newTiles(panels), rightPanels(first, bStride), column)
		build.LEAQ(operand.Mem{Base: first, Index: bStride, Scale: uint8(panels)}, first)
		build.ADDQ(operand.U32(2*w.bytes()*panels), column)
	})
}

func (w width) product() {
	w.begin("product", "func(c []float32, cStride int, start []float32, startStride int, "+
		"a []float32, aStride, aStep int, b []float32, bStride, depth, panels int)")
	addFloats := func(left, right, sum reg.VecVirtual) { build.VFMADD231PS(left, right, sum) }
	aStride, aStep := stride("aStride"), stride("aStep")
	w.eachSpan(stride("bStride"), func(sums tiles, b panelPointers, column reg.Register) {
		w.visit(sums, "start", column, func(v reg.VecVirtual, _ int, at operand.Mem) { build.VMOVUPS(at, v) })
		a := leftRows(aStride)
		repeat("depth", 4, func(steps int) {
			for step := range steps {
				w.outer(sums, a, 0, b, step, addFloats)
				a.advance(aStep)
			}
			build.ADDQ(operand.U32(2*w.bytes()*steps), b.pointer)
		})
		w.visit(sums, "c", column, func(v reg.VecVirtual, _ int, at operand.Mem) { build.VMOVUPS(v, at) })
	})
	w.end()
}

// A group of the 8-bit product is five steps of four bytes.
const groupSteps = 5

func (w width) productInt8() {
	w.begin("productInt8", "func(c []float32, cStride int, "+
		"a []uint8, aStride int, b []int8, scale, bias []float32, groups, panels int)")
	aStride, bStride := integer("aStride"), integer("groups")
	build.IMUL3Q(operand.U32(2*w.bytes()*groupSteps), bStride, bStride)
	w.eachSpan(bStride, func(sums tiles, b panelPointers, column reg.Register) {
		a := leftRows(aStride)
		if w.lanes == 16 {
			w.sumBytesVNNI(sums, a, b)
		} else {
			w.sumBytesInWords(sums, a, b)
		}
		scale, bias := base("scale"), base("bias")
		w.visit(sums, "c", column, func(v reg.VecVirtual, j int, at operand.Mem) {
			build.VCVTDQ2PS(v, v)
			build.VMULPS(operand.Mem{Base: scale, Index: column, Scale: 1, Disp: j * w.bytes()}, v, v)
			build.VADDPS(operand.Mem{Base: bias, Index: column, Scale: 1, Disp: j * w.bytes()}, v, v)
			build.VMOVUPS(v, at)
		})
	})
	w.end()
}

func (w width) group(sums tiles, a rowPointers, b panelPointers, add func(step int, left, right, sum reg.VecVirtual)) {
	for step := range groupSteps {
		w.outer(sums, a, 4*step, b, step, func(left, right, sum reg.VecVirtual) { add(step, left, right, sum) })
	}
	a.advance(operand.U32(4 * groupSteps))
	build.ADDQ(operand.U32(2*w.bytes()*groupSteps), b.pointer)
}

func (w width) sumBytesVNNI(sums tiles, a rowPointers, b panelPointers) {
	sums.each(func(_ int, v reg.VecVirtual) { build.VXORPS(v, v, v) })
	repeat("groups", 1, func(int) {
		w.group(sums, a, b, func(_ int, left, right, sum reg.VecVirtual) { build.VPDPBUSD(right, left, sum) })
	})
}

// sumBytesInWords adds each group up in 16 bits, where the weights' scale rules
// out overflow, and only then widens it. The wide sums live on the stack.
func (w width) sumBytesInWords(sums tiles, a rowPointers, b panelPointers) {
	// The sums are aligned, so that none lies across two cache lines.
	aligned := build.GP64()
	build.LEAQ(build.AllocLocal((2*tileRows+1)*w.bytes()).Offset(w.bytes()), aligned)
	build.ANDQ(operand.I8(-w.bytes()), aligned)
	wide := func(i int) operand.Mem { return operand.Mem{Base: aligned, Disp: i * w.bytes()} }
	zero := w.zero()
	sums.each(func(i int, _ reg.VecVirtual) { build.VMOVUPS(zero, wide(i)) })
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
			build.VPADDD(wide(i), v, v)
			build.VMOVUPS(v, wide(i))
		})
	})
}

// spin does a tile's arithmetic with no memory traffic: the processor's peak.
func (w width) spin() {
	build.TEXT("spin"+w.name, build.NOSPLIT, "func(steps int)")
	sums := w.newTiles(1)
	left := w.constant(0.3)
	right := w.constant(0.7)
	sums.each(func(_ int, v reg.VecVirtual) { build.VXORPS(v, v, v) })
	repeat("steps", 1, func(int) {
		sums.each(func(_ int, v reg.VecVirtual) { build.VFMADD231PS(left, right, v) })
	})
	w.end()
}
