package kernel

// Every ARM64 processor has NEON.
func widest() *path {
	neon := portable
	neon.name = "neon"
	neon.lanes = 4
	neon.narrower = &portable
	neon.tile = shape{6, 16}
	neon.product = productNEON
	neon.expSum = expSumNEON
	return &neon
}

//go:noescape
func productNEON(c []float32, cStride int, start []float32, startStride int,
	a []float32, aStride, aStep int, b []float32, bStride, depth, panels int)

//go:noescape
func expSumNEON(y, x []float32, shift float32) float32
