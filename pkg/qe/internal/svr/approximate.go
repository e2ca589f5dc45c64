package svr

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
)

// Approximate is Fit in time and memory that are linear in the points. The function is a sum over
// so many landmarks, evenly spaced among the points (Nyström's method; Williams and Seeger 2001).
func (p Problem) Approximate(points *Points, settings Settings, landmarks int) (f *Function, converged bool) {
	basis := newBasis(points, settings.Gamma, landmarks)
	coordinates, centre := basis.coordinates(points)
	mean, spread := stat.PopMeanStdDev(p.Labels, nil)
	d := descent{points: coordinates, cost: settings.Cost / spread, epsilon: settings.Epsilon / spread}
	for _, label := range p.Labels {
		d.labels = append(d.labels, (label-mean)/spread)
	}
	converged = d.solve()

	weights := make([]float64, len(d.weights))
	for k, weight := range d.weights {
		weights[k] = spread * float64(weight)
	}
	last := len(weights) - 1 // the constant's
	var onLandmarks mat.VecDense
	onLandmarks.MulVec(basis.whitening.T(), mat.NewVecDense(last, weights[:last]))
	f = &Function{Gamma: settings.Gamma, Vectors: basis.landmarks, Weights: onLandmarks.RawVector().Data}
	f.Intercept = mean + constant*weights[last] - floats.Dot(weights[:last], centre)
	return f, converged
}

// A basis gives points coordinates whose products are nearly the kernel's values.
type basis struct {
	gamma     float64
	landmarks *Points
	whitening *mat.TriDense // L⁻¹, where LLᵀ is the landmarks' kernel matrix
}

func newBasis(points *Points, gamma float64, count int) *basis {
	const jitter = 1e-5 // for landmarks that are alike
	width := points.Width()
	var data []float64
	if gamma == Linear { // which the axes span exactly
		count = width
		data = mat.DenseCopyOf(mat.NewDiagDense(width, ones(width))).RawMatrix().Data
	}
	for i := 0; len(data) < count*width; i++ {
		data = append(data, points.At(i*points.Len()/count)...)
	}
	b := &basis{gamma: gamma, landmarks: NewPoints(data, width), whitening: new(mat.TriDense)}
	similarities := make([]float64, count*count)
	for i := range count {
		b.landmarks.similarities(gamma, b.landmarks.At(i), similarities[i*count:][:count])
		similarities[i*count+i] = 1 + jitter
	}
	var factors mat.Cholesky
	var lower mat.TriDense
	factors.Factorize(mat.NewSymDense(count, similarities)) // the jitter makes it positive definite
	factors.LTo(&lower)
	_ = b.whitening.InverseTri(&lower) // and bounds its condition
	return b
}

func ones(n int) []float64 {
	values := make([]float64, n)
	floats.AddConst(1, values)
	return values
}

// constant is a last coordinate, whose weight is the intercept's.
const constant = 0.25

// coordinates returns those of each point, less their mean, which would slow the descent; and that mean.
func (b *basis) coordinates(points *Points) (coordinates kernel.Matrix, centre []float64) {
	const chunkRows = 240
	count := b.landmarks.Len()
	whitening := kernel.Dense(count, count)
	for i := range whitening.Data {
		whitening.Data[i] = float32(b.whitening.At(i/count, i%count))
	}
	packed := kernel.PackTransposed(whitening)
	coordinates = kernel.Dense(points.Len(), count+1)
	parallel.For((points.Len()+chunkRows-1)/chunkRows, func(chunk int) {
		first := chunk * chunkRows
		similarities, row := kernel.Dense(min(chunkRows, points.Len()-first), count), make([]float64, count)
		for i := range similarities.Rows {
			b.landmarks.similarities(b.gamma, points.At(first+i), row)
			for k, value := range row {
				similarities.Data[i*count+k] = float32(value)
			}
		}
		kernel.Product(coordinates.RowRange(first, first+similarities.Rows).ColRange(0, count), similarities, packed, nil)
	})
	centre = make([]float64, count)
	for i := range coordinates.Rows {
		for k, value := range coordinates.Row(i)[:count] {
			centre[k] += float64(value) / float64(coordinates.Rows)
		}
	}
	for i := range coordinates.Rows {
		row := coordinates.Row(i)
		for k, mean := range centre {
			row[k] -= float32(mean)
		}
		row[count] = constant
	}
	return coordinates, centre
}

// A descent fits linear epsilon-SVR by one dual variable at a time (Ho and Lin 2012).
type descent struct {
	points        kernel.Matrix
	labels        []float64
	cost, epsilon float64

	duals   []float64
	weights []float32 // Σ dual × point
}

func (d *descent) solve() (converged bool) {
	const mostPasses, checkEvery, closeEnough = 1000, 10, 1e-2
	d.duals, d.weights = make([]float64, d.points.Rows), make([]float32, d.points.Cols)
	random := rand.New(rand.NewPCG(1, 2)) // in a fixed order it would converge far more slowly
	for pass := 1; pass <= mostPasses; pass++ {
		for _, i := range random.Perm(d.points.Rows) {
			d.improve(i)
		}
		if pass%checkEvery == 0 && d.dualityGap() < nearEnough {
			return true
		}
	}
	return d.dualityGap() < closeEnough
}

func (d *descent) residual(i int) float64 {
	return d.labels[i] - float64(kernel.Dot(d.weights, d.points.Row(i)))
}

func (d *descent) improve(i int) {
	point := d.points.Row(i)
	residual := d.residual(i)
	square := float64(kernel.Dot(point, point))
	free := d.duals[i]*square + residual
	dual := math.Copysign(min(max(math.Abs(free)-d.epsilon, 0)/square, d.cost), free)
	if dual != d.duals[i] {
		kernel.ScaleAdd(d.weights, 1, point, float32(dual-d.duals[i]))
		d.duals[i] = dual
	}
}

// dualityGap bounds how far the loss is above its least, as a share of it.
func (d *descent) dualityGap() float64 {
	half := float64(kernel.Dot(d.weights, d.weights)) / 2
	primal, dual := half, -half
	for i, label := range d.labels {
		primal += d.cost * max(math.Abs(d.residual(i))-d.epsilon, 0)
		dual += d.duals[i]*label - d.epsilon*math.Abs(d.duals[i])
	}
	return (primal - dual) / max(primal, math.SmallestNonzeroFloat64)
}
