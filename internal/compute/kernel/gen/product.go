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
