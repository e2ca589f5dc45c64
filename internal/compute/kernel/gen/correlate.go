package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// correlate makes one vector of y at a time. Four sums take the terms in turn, so that none waits for the last.
func (w width) correlate() {
	w.begin("correlate", "func(y, x, weights []float32, count int)")
	y, x := base("y"), base("x")
	left := build.Load(build.Param("y").Len(), build.GP64())
	build.Label("vector")
	sums := []reg.VecVirtual{w.zero(), w.zero(), w.zero(), w.zero()}
	weights, window := base("weights"), build.GP64()
	build.MOVQ(x, window)
	repeat("count", len(sums), func(steps int) {
		for k := range steps {
			weight := w.broadcast(operand.Mem{Base: weights, Disp: 4 * k})
			build.VFMADD231PS(operand.Mem{Base: window, Disp: 4 * k}, weight, sums[k])
		}
		build.ADDQ(operand.U8(4*steps), weights)
		build.ADDQ(operand.U8(4*steps), window)
	})
	build.VADDPS(sums[1], sums[0], sums[0])
	build.VADDPS(sums[3], sums[2], sums[2])
	build.VADDPS(sums[2], sums[0], sums[0])
	build.VMOVUPS(sums[0], operand.Mem{Base: y})
	build.ADDQ(operand.U8(w.bytes()), y)
	build.ADDQ(operand.U8(w.bytes()), x)
	build.SUBQ(operand.U8(w.lanes), left)
	build.JGT(operand.LabelRef("vector"))
	w.end()
}
