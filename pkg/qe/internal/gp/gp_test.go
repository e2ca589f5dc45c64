package gp

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
)

// The labels depend on the square of column 1, which no linear fit sees, and on column 3.
func sample(rows int) (columns [][]float64, labels []float64) {
	random := rand.New(rand.NewPCG(1, 2))
	columns = make([][]float64, 6)
	for row := range rows {
		for k := range columns {
			columns[k] = append(columns[k], random.NormFloat64())
		}
		labels = append(labels, math.Pow(columns[1][row], 2)+math.Sin(columns[3][row])+0.3*random.NormFloat64())
	}
	return columns, labels
}

func TestGradientIsThatOfFiniteDifferences(t *testing.T) {
	p := newProblem(sample(30))
	at := []float64{-1, 0.3, -2, 0, -0.5, -1.5, 0.2, -1}
	_, got := p.loss(at)
	want := fd.Gradient(nil, func(x []float64) float64 {
		loss, _ := p.loss(x)
		return loss
	}, at, &fd.Settings{Formula: fd.Central})
	if !approx.EqualSlices(got, want, 1e-5) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRelevanceFindsACurve(t *testing.T) {
	r := Relevance(sample(270))
	if idle := slices.Max([]float64{r[0], r[2], r[4], r[5]}); !(min(r[1], r[3]) > 3*idle) {
		t.Errorf("got %v", r)
	}
}
