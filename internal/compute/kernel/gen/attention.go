package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// eachOffset emits a loop over one or more offsets. The body gets the index, and the floats that begin there.
func eachOffset(label string, rows reg.Register, body func(i reg.Register, row operand.Mem)) {
	offsets := base("offsets")
	count := build.Load(build.Param("offsets").Len(), build.GP64())
	i, row := build.GP64(), build.GP64()
	build.XORQ(i, i)
	build.Label(label)
	build.MOVQ(operand.Mem{Base: offsets, Index: i, Scale: 8}, row)
	build.LEAQ(operand.Mem{Base: rows, Index: row, Scale: 4}, row)
	body(i, operand.Mem{Base: row})
	build.INCQ(i)
	build.CMPQ(i, count)
	build.JLT(operand.LabelRef(label))
}

func (w width) dotRows() {
	w.begin("dotRows", "func(y, x, rows []float32, offsets []int)")
	y := base("y")
	eachOffset("row", base("rows"), func(i reg.Register, row operand.Mem) {
		sum := w.zero()
		w.eachVector([]string{"x"}, 1, func(at position, _ int) {
			build.VFMADD231PS(row.Idx(at.index, 4), w.load(at.in("x", 0)), sum)
		})
		w.addLanes(sum)
		build.VMOVSS(sum.AsX(), operand.Mem{Base: y, Index: i, Scale: 4})
	})
	w.end()
}

// sumRows makes four vectors of y at a time, so that no sum waits for its last term.
func (w width) sumRows() {
	w.begin("sumRows", "func(y, weights, rows []float32, offsets []int)")
	y, weights, rows := base("y"), base("weights"), base("rows")
	left := build.Load(build.Param("y").Len(), build.GP64())
	for _, part := range []struct {
		name    string
		vectors int
	}{{"four", 4}, {"one", 1}} {
		build.Label(part.name)
		build.CMPQ(left, operand.U8(part.vectors*w.lanes))
		build.JLT(operand.LabelRef(part.name + "Done"))
		var sums []reg.VecVirtual
		for range part.vectors {
			sums = append(sums, w.zero())
		}
		eachOffset(part.name+"Row", rows, func(i reg.Register, row operand.Mem) {
			weight := w.broadcast(operand.Mem{Base: weights, Index: i, Scale: 4})
			for j, sum := range sums {
				build.VFMADD231PS(row.Offset(j*w.bytes()), weight, sum)
			}
		})
		for j, sum := range sums {
			build.VMOVUPS(sum, operand.Mem{Base: y, Disp: j * w.bytes()})
		}
		build.ADDQ(operand.U32(part.vectors*w.bytes()), y)
		build.ADDQ(operand.U32(part.vectors*w.bytes()), rows)
		build.SUBQ(operand.U8(part.vectors*w.lanes), left)
		build.JMP(operand.LabelRef(part.name))
		build.Label(part.name + "Done")
	}
	w.end()
}
