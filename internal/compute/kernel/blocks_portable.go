package kernel

import "math"

// quantizeGo mixes and rounds each block of x. With pairs at 1, not 0, neighbours
// also fit 8 bits together, since AVX2 adds their products with saturation.
func quantizeGo(blocks []uint8, x []float32, pairs float32) {
	for i := range len(x) / blockSize {
		values := [blockSize]float32(x[i*blockSize:])
		for span := 1; span < blockSize; span *= 2 {
			for k := range values {
				if k&span == 0 {
					values[k], values[k+span] = values[k]+values[k+span], values[k]-values[k+span]
				}
			}
		}
		var largest float32
		var squares [2]float32
		for k, v := range values {
			largest = max(largest, abs(v), abs(v+pairs*values[k^1]))
			squares[k>>1&1] += v * v
		}
		norm := float32(math.Sqrt(float64(max(squares[0], squares[1]))))
		scale := max(largest/math.MaxInt8, norm/maxNorm, 1e-15)
		block := blocks[i*blockBytes:]
		var sums [2]int
		for k, v := range values {
			level := int(math.RoundToEven(float64(v / scale)))
			block[k] = uint8(level)
			sums[k>>1&1] -= weightOffset * level
		}
		little.PutUint32(block[scaleAt:], math.Float32bits(scale))
		little.PutUint16(block[halvesAt:], uint16(sums[0]))
		little.PutUint16(block[halvesAt+2:], uint16(sums[1]))
		little.PutUint32(block[wholeAt:], uint32(sums[0]+sums[1]))
	}
}

// productBlocksGo adds a·b to a row of tiles. A row of a, and a panel of b, are depth blocks long.
func productBlocksGo(c []float32, _ int, a, b []uint8, depth, panels int) {
	for j := range panels {
		for k := range depth {
			block, column := a[k*blockBytes:][:blockBytes], b[(j*depth+k)*columnBytes:][:columnBytes]
			sum := int32(little.Uint32(block[wholeAt:]))
			for i := range blockSize {
				sum += int32(int8(block[i])) * int32(column[i])
			}
			c[j] += float32(sum) * scaleOf(column) * scaleOf(block)
		}
	}
}
