// Package gp finds how relevant each feature is to a Gaussian process that has a length scale for each
// (Rasmussen and Williams 2006, section 5.1), as Shah, Cohn and Specia (2013) do to select features.
package gp

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"
)

// The likelihood is summed over blocks of rows, which are taken to be independent, so the time is linear in the rows.
const blockRows = 256

const (
	iterations = 30
	leastNoise = 1e-3 // keeps the covariance positive definite
)

// Relevance returns the inverse length scale of each column, at which the labels are likeliest.
// The columns are standardised, and the labels not all equal.
func Relevance(columns [][]float64, labels []float64) []float64 {
	p := newProblem(columns, labels)
	start := slices.Repeat([]float64{-0.5 * math.Log(4*float64(len(columns)))}, len(columns))
	start = append(start, math.Log(0.5), math.Log(0.5))
	var at, gradient []float64
	var loss float64
	evaluate := func(x []float64) float64 {
		if !slices.Equal(x, at) {
			at = slices.Clone(x)
			loss, gradient = p.loss(x)
		}
		return loss
	}
	differentiate := func(dst, x []float64) {
		evaluate(x)
		copy(dst, gradient)
	}
	best := start
	settings := &optimize.Settings{MajorIterations: iterations, FuncEvaluations: 2 * iterations}
	// A line search that fails has still left the best point so far.
	result, _ := optimize.Minimize(optimize.Problem{Func: evaluate, Grad: differentiate}, start, settings, &optimize.LBFGS{})
	if result != nil {
		best = result.X
	}
	return exps(best[:len(columns)])
}

func exps(logs []float64) (values []float64) {
	for _, log := range logs {
		values = append(values, math.Exp(log))
	}
	return values
}

type problem []block

type block struct {
	points *mat.Dense
	labels *mat.VecDense
}

// newProblem deals the rows out in turn, so that each block has some of every document.
func newProblem(columns [][]float64, labels []float64) (p problem) {
	mean, deviation := stat.PopMeanStdDev(labels, nil)
	blocks := (len(labels) + blockRows - 1) / blockRows
	for first := range blocks {
		var points, scaled []float64
		for row := first; row < len(labels); row += blocks {
			for _, column := range columns {
				points = append(points, column[row])
			}
			scaled = append(scaled, (labels[row]-mean)/max(deviation, math.SmallestNonzeroFloat64))
		}
		p = append(p, block{mat.NewDense(len(scaled), len(columns), points), mat.NewVecDense(len(scaled), scaled)})
	}
	return p
}

// loss returns the negative log marginal likelihood, less a constant, and its gradient. The
// parameters are the logs of the inverse length scales, of the signal's variance and of the noise's.
func (p problem) loss(parameters []float64) (loss float64, gradient []float64) {
	gradient = make([]float64, len(parameters))
	for _, b := range p {
		loss += b.loss(exps(parameters), gradient)
	}
	return loss, gradient
}

// loss adds the block's part to gradient. With K = S + noise × I and α = K⁻¹y, the loss is (yᵀα + log |K|) / 2, and its
// derivative by any parameter of K is the sum of (K⁻¹ − ααᵀ) × ∂K / 2, element by element.
func (b block) loss(parameters, gradient []float64) float64 {
	n, width := b.points.Dims()
	signal, noise := parameters[width], parameters[width+1]
	var x mat.Dense
	x.Apply(func(_, k int, value float64) float64 { return value * parameters[k] }, b.points)
	similarity := similarities(&x, signal)
	covariance := mat.NewSymDense(n, slices.Clone(similarity.RawMatrix().Data))
	for i := range n {
		covariance.SetSym(i, i, signal+noise+leastNoise)
	}
	var factors mat.Cholesky
	var inverse mat.SymDense
	var alpha mat.VecDense
	if !factors.Factorize(covariance) || factors.InverseTo(&inverse) != nil {
		return math.Inf(1)
	}
	alpha.MulVec(&inverse, b.labels)

	var weights, pulled mat.Dense
	weights.Apply(func(i, j int, s float64) float64 {
		return s * (inverse.At(i, j) - alpha.AtVec(i)*alpha.AtVec(j))
	}, similarity)
	pulled.Mul(&weights, &x)
	for i := range n {
		sum := floats.Sum(weights.RawRowView(i))
		for k, value := range x.RawRowView(i) {
			gradient[k] += value * (pulled.At(i, k) - sum*value)
		}
		gradient[width] += sum / 2
	}
	gradient[width+1] += noise * (mat.Trace(&inverse) - mat.Dot(&alpha, &alpha)) / 2
	return (mat.Dot(b.labels, &alpha) + factors.LogDet()) / 2
}

// similarities returns S = signal × exp(−|xᵢ − xⱼ|² / 2).
func similarities(x *mat.Dense, signal float64) *mat.Dense {
	var products, s mat.Dense
	products.Mul(x, x.T())
	s.Apply(func(i, j int, product float64) float64 {
		return signal * math.Exp(min(product-(products.At(i, i)+products.At(j, j))/2, 0))
	}, &products)
	return &s
}
