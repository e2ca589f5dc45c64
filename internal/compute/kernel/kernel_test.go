package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
)

// onEachPath runs a test on every path that this processor has.
func onEachPath(t *testing.T, test func(t *testing.T, random *rand.Rand)) {
	defer func(p *path) { active = p }(active)
	for active = widest(); active != nil; active = active.narrower {
		t.Run(active.name, func(t *testing.T) { test(t, rand.New(rand.NewPCG(1, 2))) })
	}
}

const sentinel = 12345

// randomMatrix is unaligned, and has sentinels around each row.
func randomMatrix(random *rand.Rand, rows, cols int) (m Matrix, intact func() bool) {
	whole := Dense(rows+2, cols+3)
	for i := range whole.Data {
		whole.Data[i] = sentinel
	}
	m = whole.block(1, 1, rows, cols)
	for i := range rows {
		for j := range cols {
			m.Row(i)[j] = 2*random.Float32() - 1
		}
	}
	return m, func() bool {
		others := slices.DeleteFunc(slices.Clone(whole.Data), func(v float32) bool { return v == sentinel })
		return len(others) == rows*cols
	}
}

func transposed(m Matrix) Matrix {
	t := Dense(m.Cols, m.Rows)
	for i := range m.Rows {
		for j, v := range m.Row(i) {
			t.Row(j)[i] = v
		}
	}
	return t
}

func exactDot(x, y []float32) (sum float64) {
	for i := range x {
		sum += float64(x[i]) * float64(y[i])
	}
	return sum
}

func checkNear(t *testing.T, what string, got float32, want, tolerance float64) {
	t.Helper()
	if !approx.Equal(float64(got), want, tolerance) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

var awkwardSizes = []struct{ rows, depth, cols int }{
	{1, 1, 1}, {5, 3, 15}, {6, 16, 16}, {12, 7, 32}, {11, 9, 100},
	{13, 257, 33}, {25, 17, 531}, {7, 600, 130}, {2, 4000, 50},
}

func TestProduct(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		for _, size := range awkwardSizes {
			a, _ := randomMatrix(random, size.rows, size.depth)
			weights, _ := randomMatrix(random, size.cols, size.depth)
			bias, _ := randomMatrix(random, 1, size.cols)
			c, intact := randomMatrix(random, size.rows, size.cols)
			Product(c, a, PackTransposed(weights), bias.Row(0))

			var byRows Packed
			byRows.Resize(size.depth, size.cols)
			byRows.SetRows(0, transposed(weights))
			d, intactToo := randomMatrix(random, size.rows, size.cols)
			ProductTransposed(d, transposed(a), &byRows)

			for i := range size.rows {
				for j := range size.cols {
					want := exactDot(a.Row(i), weights.Row(j))
					checkNear(t, fmt.Sprint("Product ", size), c.Row(i)[j], want+float64(bias.Row(0)[j]), 2e-4)
					checkNear(t, fmt.Sprint("ProductTransposed ", size), d.Row(i)[j], want, 2e-4)
				}
			}
			if !intact() || !intactToo() {
				t.Fatalf("%v: wrote outside the result", size)
			}
		}
	})
}

func exactLogSumExp(row []float32, weights Matrix, bias []float32) float64 {
	logits := make([]float64, weights.Rows)
	for j := range logits {
		logits[j] = exactDot(row, weights.Row(j)) + float64(bias[j])
	}
	top, sum := slices.Max(logits), 0.0
	for _, logit := range logits {
		sum += math.Exp(logit - top)
	}
	return top + math.Log(sum)
}

func TestLogSumExp(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		for _, size := range awkwardSizes {
			for _, spread := range []float32{1, 300} {
				a, _ := randomMatrix(random, size.rows, size.depth)
				weights, _ := randomMatrix(random, size.cols, size.depth)
				biases, _ := randomMatrix(random, 1, size.cols)
				bias := biases.Row(0)
				Scale(bias, bias, spread)
				packed, quantized := PackTransposed(weights), QuantizeTransposed(weights, bias)
				exact, rough := make([]float32, size.rows), make([]float32, size.rows)
				LogSumExp(exact, a, packed, bias)
				quantized.LogSumExp(rough, a)
				for i := range size.rows {
					want := exactLogSumExp(a.Row(i), weights, bias)
					checkNear(t, fmt.Sprint("exact ", size), exact[i], want, 2e-4*math.Sqrt(float64(spread)))
					checkNear(t, fmt.Sprint("int8 ", size), rough[i], want, 0.015*math.Sqrt(float64(size.depth)))
					var alone [2]float32
					LogSumExp(alone[:1], a.RowRange(i, i+1), packed, bias)
					quantized.LogSumExp(alone[1:], a.RowRange(i, i+1))
					if alone != [2]float32{exact[i], rough[i]} {
						t.Fatalf("%v: row %d alone gives %v, in a batch %v and %v", size, i, alone, exact[i], rough[i])
					}
				}
			}
		}
	})
}

// Weights of one sign and inputs at their limit would overflow a 16-bit sum first.
func TestInt8MatchesItsTwinAtTheLimits(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		a, _ := randomMatrix(random, 14, 70)
		weights, _ := randomMatrix(random, 45, 70)
		for k := range 70 {
			a.Row(0)[k], a.Row(1)[k], weights.Row(3)[k], weights.Row(4)[k] = 1, -1, 1, -1
		}
		bias, got, want := make([]float32, 45), make([]float32, 14), make([]float32, 14)
		QuantizeTransposed(weights, bias).LogSumExp(got, a)
		defer func(p *path) { active = p }(active)
		active = &portable
		QuantizeTransposed(weights, bias).LogSumExp(want, a)
		for i := range got {
			checkNear(t, fmt.Sprint("row ", i), got[i], float64(want[i]), 2e-5)
		}
	})
}

func TestScaleIgnoresWhatItOverwrites(t *testing.T) {
	onEachPath(t, func(t *testing.T, _ *rand.Rand) {
		inf := float32(math.Inf(1))
		y := slices.Repeat([]float32{float32(math.NaN()), inf, 5}, 9)
		Scale(y, slices.Repeat([]float32{1, -3, inf}, 9), 2)
		if !slices.Equal(y, slices.Repeat([]float32{2, -6, inf}, 9)) {
			t.Errorf("got %v", y)
		}
	})
}

func TestElementwiseLoopsMatchTheirTwins(t *testing.T) {
	type loop func(y, x []float32) float32
	unary := func(f func([]float32)) loop {
		return func(y, _ []float32) float32 { f(y); return 0 }
	}
	binary := func(f func(y, x []float32)) loop {
		return func(y, x []float32) float32 { f(y, x); return 0 }
	}
	loops := map[string][2]loop{
		"tanh":     {unary(Tanh), unary(tanhGo)},
		"dot":      {Dot, dotGo},
		"multiply": {binary(Multiply), binary(multiplyGo)},
		"expSum": {
			func(y, x []float32) float32 { return ExpSum(y, x, 0.5) },
			func(y, x []float32) float32 { return expSumGo(y, x, 0.5) },
		},
		"scaleAdd": {
			binary(func(y, x []float32) { ScaleAdd(y, 0.5, x, -3) }),
			binary(func(y, x []float32) { scaleAddGo(y, 0.5, x, -3) }),
		},
	}
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		for name, pair := range loops {
			for _, n := range []int{1, 3, 4, 8, 15, 16, 27, 200} {
				m, intact := randomMatrix(random, 2, n)
				y, x := m.Row(0), m.Row(1)
				twin := slices.Clone(y)
				want := pair[1](twin, x)
				checkNear(t, name, pair[0](y, x), float64(want), 1e-6*float64(n))
				for i := range y {
					checkNear(t, name, y[i], float64(twin[i]), 1e-6)
				}
				if !intact() {
					t.Fatalf("%s wrote outside its %d elements", name, n)
				}
			}
		}
	})
}

func TestExtremes(t *testing.T) {
	onEachPath(t, func(t *testing.T, _ *rand.Rand) {
		x := make([]float32, 32)
		x[1], x[2], x[3], x[4] = 1e30, -1e30, 20, float32(math.NaN())
		if sum := ExpSum(make([]float32, 32), x, 0); !math.IsNaN(float64(sum)) {
			t.Errorf("ExpSum hid a NaN: %v", sum)
		}
		Tanh(x)
		if !slices.Equal(x[:4], []float32{0, 1, -1, 1}) || !math.IsNaN(float64(x[4])) {
			t.Errorf("Tanh gave %v", x[:5])
		}
	})
}

func TestAPathThatIsNotThereIsAnError(t *testing.T) {
	p, err := choose("portable")
	if err != nil || p != &portable {
		t.Errorf("portable: %v", err)
	}
	if _, err := choose("avx1024"); err == nil {
		t.Error("avx1024 was accepted")
	}
}

func BenchmarkOutputLayer(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	a, _ := randomMatrix(random, 480, 200)
	weights, _ := randomMatrix(random, 10002, 200)
	bias, out := make([]float32, 10002), make([]float32, 480)
	packed, quantized := PackTransposed(weights), QuantizeTransposed(weights, bias)
	const operations = 2 * 480 * 200 * 10002
	for name, work := range map[string]func() float64{
		"peak":  func() float64 { return Spin(1e7) },
		"exact": func() float64 { LogSumExp(out, a, packed, bias); return operations },
		"int8":  func() float64 { quantized.LogSumExp(out, a); return operations },
	} {
		b.Run(name, func(b *testing.B) {
			total := 0.0
			for b.Loop() {
				total += work()
			}
			b.ReportMetric(total/b.Elapsed().Seconds()/1e9, "GFLOP/s")
		})
	}
}
