package kernel

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// The portable path is the plain twin of the assembly. Its tile is small enough
// that gonum starts no threads of its own.
var portable = path{
	name: "portable", lanes: 1,
	tanh: tanhGo, expSum: expSumGo, dot: dotGo, scale: scaleGo, scaleAdd: scaleAddGo, multiply: multiplyGo,
	correlate: correlateGo, swish: swishGo, dotRows: dotRowsGo, sumRows: sumRowsGo,
	tile: shape{portableRows, portableCols}, product: productGo,
	tileInt8: shape{1, 1}, sumPowersInt8: sumPowersInt8Go,
	productBlocks: productBlocksGo, quantize: quantizeGo,
}

const portableRows, portableCols = 4, 128

// productGo sets a row of tiles: c = start + a·b. Element (i, k) of a is at
// i*aStride + k*aStep, and the panels of b, one for each tile, are bStride apart.
func productGo(c []float32, cStride int, start []float32, startStride int,
	a []float32, aStride, aStep int, b []float32, bStride, depth, panels int) {
	for i := range portableRows {
		copy(c[i*cStride:][:panels*portableCols], start[i*startStride:])
	}
	transpose := blas.NoTrans
	if aStep != 1 {
		transpose, aStride = blas.Trans, aStep
	}
	for panel := range panels {
		gonum.Implementation{}.Sgemm(transpose, blas.NoTrans, portableRows, portableCols, depth,
			1, a, aStride, b[panel*bStride:], portableCols, 1, c[panel*portableCols:], cStride)
	}
}

// sumPowersInt8Go adds 2^((a·b)×scale + bias), over a row of tiles, to each row's partial sums.
func sumPowersInt8Go(sums []float32, a []uint8, _ int, b []int8, scale, bias []float32, groups, panels int) {
	depth := groups * groupSize
	for j := range panels {
		product := int32(0)
		for k, weight := range b[j*depth:][:depth] {
			product += int32(a[k]) * int32(weight)
		}
		sums[j%partialSums] += float32(math.Exp2(float64(float32(product)*scale[j] + bias[j])))
	}
}

func tanhGo(x []float32) {
	for i, v := range x {
		x[i] = float32(math.Tanh(float64(v)))
	}
}

func swishGo(x []float32, linear, cubic float32) {
	for i, v := range x {
		x[i] = v / float32(1+math.Exp(float64(-v*(linear+cubic*v*v))))
	}
}

func expSumGo(y, x []float32, shift float32) float32 {
	sum := 0.0
	for i, v := range x {
		e := math.Exp(float64(v - shift))
		y[i] = float32(e)
		sum += e
	}
	return float32(sum)
}

func dotGo(x, y []float32) (sum float32) {
	for i, v := range x {
		sum += v * y[i]
	}
	return sum
}

func scaleGo(y, x []float32, factor float32) {
	for i, v := range x {
		y[i] = factor * v
	}
}

func scaleAddGo(y []float32, keep float32, x []float32, add float32) {
	for i, v := range x {
		y[i] = keep*y[i] + add*v
	}
}

func multiplyGo(y, x []float32) {
	for i, v := range x {
		y[i] *= v
	}
}
