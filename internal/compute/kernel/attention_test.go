package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func TestAttend(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		var attention Attention
		for _, width := range []int{1, 6, 8, 16, 40, 64, 80, 128} {
			for _, count := range []int{33, 1, 8, 5} {
				rows, _ := randomMatrix(random, 50, 2*width)
				y, intact := randomMatrix(random, 1, width)
				query := rows.Row(0)[:width]
				var offsets []int
				want, sum := make([]float64, width), 0.0
				for _, i := range random.Perm(rows.Rows)[:count] {
					offsets = append(offsets, i*rows.Stride)
					weight := math.Exp(exactDot(query, rows.Row(i)))
					sum += weight
					for k, v := range rows.Row(i)[width:] {
						want[k] += weight * float64(v)
					}
				}
				attention.Attend(y.Row(0), query, rows.Data, rows.Data[width:], offsets)
				for k, got := range y.Row(0) {
					checkNear(t, fmt.Sprint(width, count, k), got, want[k]/sum, 1e-5)
				}
				if !intact() {
					t.Errorf("width %d: wrote outside the result", width)
				}
			}
		}
	})
}

func TestSwishIsGELU(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		x := []float32{0, -300, 300, -12, 12}
		for range 100 {
			x = append(x, 3*float32(random.NormFloat64()))
		}
		got := append([]float32{}, x...)
		linear := math.Sqrt(8 / math.Pi)
		Swish(got, float32(linear), float32(0.044715*linear))
		for i := range x {
			v := float64(x[i])
			checkNear(t, fmt.Sprint(v), got[i], v/2*(1+math.Tanh(math.Sqrt(2/math.Pi)*(v+0.044715*v*v*v))), 2e-6)
		}
	})
}
