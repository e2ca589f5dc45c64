// Command gen writes the kernel package's assembly. It is a module of its own,
// so that the programs do not depend on avo. Run it with "make generate".
package main

import (
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
)

func main() {
	for _, w := range []width{avx2, avx512} {
		w.product()
		w.sumPowersInt8()
		w.tanh()
		w.expSum()
		w.dot()
		w.scale()
		w.scaleAdd()
		w.multiply()
		w.spin()
		w.correlate()
		w.swish()
		w.dotRows()
		w.sumRows()
		w.productBlocks()
	}
	quantize()
	build.Generate()
	if err := os.WriteFile("../simd_arm64.s", neon(), 0o666); err != nil {
		log.Fatal(err)
	}
}

// Every path finds e^x as 2^n × 2^r, where n is the integer nearest to x×log2(e).
const (
	// Lower results would breed denormal numbers, which are slow; higher, infinities.
	minExponent, maxExponent = -60, 120

	// Adding this rounds to an integer, and leaves n+127 in the lowest bits.
	rounder = 3<<22 + 127
)

// powerOfTwo is a polynomial for 2^r on [-0.5, 0.5], highest term first. It
// interpolates at the Chebyshev nodes, and errs by about one part in five million.
var powerOfTwo = []float32{0.0013381303, 0.0096663685, 0.05550381, 0.24022349, 0.69314718, 1}
