package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func plainBlocks(weights Matrix) *Blocks {
	b := NewBlocks(weights.Rows, make([]float32, weights.Cols), slices.Repeat([]float32{1}, weights.Cols))
	b.SetCols(0, weights)
	return b
}

func TestBlocksAreNearTheExactProduct(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		for _, size := range awkwardSizes {
			a, _ := randomMatrix(random, size.rows, size.depth)
			weights, _ := randomMatrix(random, size.cols, size.depth)
			c, intact := randomMatrix(random, size.rows, size.cols)
			bias, _ := randomMatrix(random, 1, size.cols)
			centre, _ := randomMatrix(random, 1, size.depth)
			gain := make([]float32, size.depth)
			for k := range gain {
				gain[k] = 1 + random.Float32()
			}
			b := NewBlocks(size.cols, centre.Row(0), gain)
			b.SetCols(size.cols/3, weights.RowRange(size.cols/3, size.cols))
			b.SetCols(0, weights.RowRange(0, size.cols/3))
			b.Product(c, a, bias.Row(0))
			logZ := make([]float32, size.rows)
			b.LogSumExp(logZ, a, bias.Row(0))
			for i := range size.rows {
				sum := 0.0
				for j, got := range c.Row(i) {
					want := exactDot(a.Row(i), weights.Row(j)) - exactDot(centre.Row(0), weights.Row(j))
					checkNear(t, fmt.Sprint(size, i, j), got, want+float64(bias.Row(0)[j]), 0.03*math.Sqrt(float64(size.depth)))
					sum += math.Exp(float64(got))
				}
				checkNear(t, fmt.Sprint(size, " log Z ", i), logZ[i], math.Log(sum), 1e-4)
			}
			if !intact() {
				t.Errorf("%v: wrote outside the result", size)
			}
		}
	})
}

// A row times itself, or its opposite, gives the largest sums that the bounds allow.
func TestBlocksDoNotOverflow(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		rows := Dense(600, blockSize)
		for i := 0; i < rows.Rows; i += 2 {
			for range 1 + i%40 { // few values mix into equal levels, and a run of equal values into few
				first := random.IntN(blockSize)
				for k := first; k < min(first+1<<(i/2%6), blockSize); k++ {
					rows.Row(i)[k] = float32(1 - 2*(first%2))
				}
			}
			Scale(rows.Row(i+1), rows.Row(i), -1)
		}
		c := Dense(rows.Rows, rows.Rows)
		plainBlocks(rows).Product(c, rows, make([]float32, rows.Rows))
		for i := range rows.Rows {
			for j, got := range c.Row(i) {
				norms := math.Sqrt(exactDot(rows.Row(i), rows.Row(i)) * exactDot(rows.Row(j), rows.Row(j)))
				checkNear(t, fmt.Sprint(i, j), got, exactDot(rows.Row(i), rows.Row(j)), 0.03*norms)
			}
		}
	})
}

func TestBlocksKeepANaN(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		a, _ := randomMatrix(random, 1, 40)
		weights, _ := randomMatrix(random, 2, 40)
		weights.Row(1)[7] = float32(math.NaN())
		c := Dense(1, 2)
		plainBlocks(weights).Product(c, a, make([]float32, 2))
		if math.IsNaN(float64(c.Data[0])) || !math.IsNaN(float64(c.Data[1])) {
			t.Errorf("got %v, want a number and a NaN", c.Data)
		}
	})
}

func BenchmarkTransformerLayer(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range [][2]int{{768, 3072}, {3072, 768}} {
		const rows = 480
		var a, c Matrix
		a.Resize(rows, size[0])
		c.Resize(rows, size[1])
		weights, _ := randomMatrix(random, size[1], size[0])
		a.CopyFrom(weights)
		bias := make([]float32, size[1])
		packed, blocks := PackTransposed(weights), plainBlocks(weights)
		run := func(name string, product func()) {
			b.Run(fmt.Sprint(name, size), func(b *testing.B) {
				for b.Loop() {
					product()
				}
				b.ReportMetric(2*rows*float64(size[0]*size[1]*b.N)/float64(b.Elapsed()), "GFLOP/s")
			})
		}
		run("float32", func() { Product(c, a, packed, bias) })
		run("int8", func() { blocks.Product(c, a, bias) })
	}
}
