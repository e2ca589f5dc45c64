package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A width is one size of x86 vector. Each of its kernels is a method.
type width struct {
	name   string
	lanes  int // floats in a vector
	span   int // how many of a product's tiles fit the registers side by side
	vector func() reg.VecVirtual
}

var (
	avx2   = width{name: "AVX2", lanes: 8, span: 1, vector: build.YMM}
	avx512 = width{name: "AVX512", lanes: 16, span: 2, vector: build.ZMM}
)

func (w width) bytes() int { return 4 * w.lanes }

func (w width) begin(name, signature string) {
	build.TEXT(name+w.name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func (w width) end() {
	build.VZEROUPPER()
	build.RET()
}

func (w width) zero() reg.VecVirtual {
	v := w.vector()
	build.VXORPS(v, v, v)
	return v
}

func (w width) load(from operand.Op) reg.VecVirtual {
	v := w.vector()
	build.VMOVUPS(from, v)
	return v
}

func (w width) broadcast(from operand.Op) reg.VecVirtual {
	v := w.vector()
	build.VBROADCASTSS(from, v)
	return v
}

var constants = map[uint32]operand.Mem{}

func (w width) constant(value float32) reg.VecVirtual {
	bits := math.Float32bits(value)
	if _, declared := constants[bits]; !declared {
		constants[bits] = build.ConstData(fmt.Sprintf("float%08x", bits), operand.U32(bits))
	}
	return w.broadcast(constants[bits])
}

// addLanes leaves the sum of v's lanes in the first.
func (w width) addLanes(v reg.VecVirtual) {
	upper := build.YMM()
	if w.lanes == 16 {
		build.VEXTRACTF32X8(operand.U8(1), v, upper)
		build.VADDPS(upper, v.AsY(), v.AsY())
	}
	build.VEXTRACTF128(operand.U8(1), v.AsY(), upper.AsX())
	build.VADDPS(upper.AsX(), v.AsX(), v.AsX())
	build.VHADDPS(v.AsX(), v.AsX(), v.AsX())
	build.VHADDPS(v.AsX(), v.AsX(), v.AsX())
}

// returnSum returns the sum of v's lanes.
func (w width) returnSum(v reg.VecVirtual) {
	w.addLanes(v)
	build.VZEROUPPER()
	build.Store(v.AsX(), build.ReturnIndex(0))
	build.RET()
}

func base(slice string) reg.Register { return build.Load(build.Param(slice).Base(), build.GP64()) }

func integer(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// stride loads a count of floats as a count of bytes.
func stride(name string) reg.Register {
	r := integer(name)
	build.SHLQ(operand.U8(2), r)
	return r
}

func (w width) scalar(name string) reg.VecVirtual {
	parameter, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return w.broadcast(parameter.Addr)
}

var loops int // so far, to keep their labels apart

// repeat emits a loop that counts a parameter down, by most steps at a time and then by one.
func repeat(count string, most int, body func(steps int)) {
	countDown(count, integer(count), most, body)
}

func countDown(count string, left reg.Register, most int, body func(steps int)) {
	for _, steps := range slices.Compact([]int{most, 1}) {
		loops++
		loop, test := fmt.Sprintf("%s%d", count, loops), fmt.Sprintf("%s%dTest", count, loops)
		build.JMP(operand.LabelRef(test))
		build.Label(loop)
		body(steps)
		build.Label(test)
		build.SUBQ(operand.U8(steps), left)
		build.JGE(operand.LabelRef(loop))
		if steps > 1 {
			build.ADDQ(operand.U8(steps), left)
		}
	}
}
