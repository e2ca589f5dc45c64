package tune

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// These were chosen by cross-validation on real development sets, where the gain
// changed little over a factor of two either way.
const (
	temperature      = 0.5 // a total that is lower by this many steps makes a hypothesis e times less likely
	updatesPerLambda = 250
	listsPerUpdate   = 25
	learningRate     = 0.08 // in steps
)

// A smoothing climbs the score of the expected statistics (Pauls, DeNero and Klein 2009), less a regulariser:
//
//	L(x) = score(Σ_lists Σ_h p(h) stats(h)) − λ‖x‖²,  with p(h) ∝ exp(w(x)·f(h) / T) within its list,
//
// where x is a point of the space, w(x) its weights and T the temperature. Unlike
// the score of the best hypotheses, that has no narrow peaks, and a gradient:
//
//	∂score/∂w = Σ_lists Cov_p(gain(h), f(h)) / T,  with gain(h) = ∇score · stats(h).
//
// The brevity penalty gives it a ridge, on which line searches stall, so it is climbed by Adam.
type smoothing struct {
	*search
	expected [][]float64 // each list's statistics at its latest visit; sum is their sum
	slopes   []float64   // of the quality, by statistic
	queue    []int       // the lists still to visit in this round

	probabilities, gains []float32
}

func newSmoothing(base *search) *smoothing {
	s := &smoothing{search: base, slopes: make([]float64, len(base.sum))}
	weights := s.temperedWeights(make([]float64, len(s.axes)))
	for i := range s.lists {
		s.expected = append(s.expected, make([]float64, len(s.sum)))
		s.visit(i, weights)
	}
	return s
}

// path returns the regularisation path: the best point for each λ. Each climb
// goes on from the last, so the lambdas should fall.
func (s *smoothing) path(lambdas []float64) (points [][]float64) {
	point := make([]float64, len(s.axes))
	optimizer := adam{means: make([]float64, len(point)), squares: make([]float64, len(point))}
	for _, lambda := range lambdas {
		// The point never settles, but its mean does (Polyak averaging).
		const averaged = updatesPerLambda * 2 / 3
		mean := make([]float64, len(point))
		for left := updatesPerLambda; left > 0; left-- {
			gradient := s.sampleGradient(point)
			floats.AddScaled(gradient, -2*lambda, point)
			optimizer.climb(point, gradient)
			if left <= averaged {
				floats.AddScaled(mean, 1/float64(averaged), point)
			}
		}
		points = append(points, mean)
	}
	return points
}

// sampleGradient estimates the gradient from the next few lists.
func (s *smoothing) sampleGradient(point []float64) []float64 {
	s.measureSlopes()
	weights := s.temperedWeights(point)
	byColumn := make([]float64, len(s.origin))
	visits := min(listsPerUpdate, len(s.lists))
	for range visits {
		if len(s.queue) == 0 {
			s.queue = s.random.Perm(len(s.lists))
		}
		i := s.queue[0]
		s.queue = s.queue[1:]
		s.visit(i, weights)
		s.addGradient(byColumn, s.lists[i])
	}
	gradient := make([]float64, len(s.axes))
	for a, axis := range s.axes {
		sampled := byColumn[axis.column] * axis.unit / (temperature * s.step)
		gradient[a] = sampled * float64(len(s.lists)) / float64(visits)
	}
	return gradient
}

// temperedWeights returns w(x) / T, whose totals are log probabilities but for a constant.
func (s *smoothing) temperedWeights(point []float64) []float64 {
	weights := s.weights(point)
	floats.Scale(1/(temperature*s.step), weights)
	return weights
}

// visit sets the probabilities of a list's hypotheses, and brings its expected statistics up to date.
func (s *smoothing) visit(i int, weights []float64) {
	l, expected := s.lists[i], s.expected[i]
	s.probabilities = zeros(s.probabilities, l.size)
	l.fillTotals(s.probabilities, weights)
	softmax(s.probabilities)
	floats.Sub(s.sum, expected)
	for k := range expected {
		expected[k] = dot(s.probabilities, l.statistic(k))
	}
	floats.Add(s.sum, expected)
}

// addGradient adds the covariance of gain and feature in the list just visited.
func (s *smoothing) addGradient(byColumn []float64, l *list) {
	gains := s.gainsOf(l)
	mean := float32(dot(s.probabilities, gains))
	for h, probability := range s.probabilities {
		gains[h] = probability * (gains[h] - mean)
	}
	for k, c := range l.columns {
		byColumn[c] += dot(gains, l.stored(k))
	}
}

// measureSlopes differentiates the metric by central differences, so any metric will do. The
// wide delta rounds off the brevity penalty's corner, which other text has elsewhere.
func (s *smoothing) measureSlopes() {
	const delta = 0.02
	for k, count := range s.sum {
		s.slopes[k] = 0
		if math.Abs(count) < 1e-9 { // stored scores may be negative
			continue
		}
		s.sum[k] = count * (1 + delta)
		above := s.quality(s.sum)
		s.sum[k] = count * (1 - delta)
		s.slopes[k] = (above - s.quality(s.sum)) / (2 * delta * count)
		s.sum[k] = count
	}
}

// gainsOf returns what each hypothesis adds to the quality, to first order.
func (s *smoothing) gainsOf(l *list) []float32 {
	s.gains = zeros(s.gains, l.size)
	for k, slope := range s.slopes {
		addScaled(s.gains, slope, l.statistic(k))
	}
	return s.gains
}

// scoreSpread is how much the choice of hypotheses matters, in the metric's points:
// the sum over the lists of the standard deviation of their gains.
func (s *smoothing) scoreSpread() (spread float64) {
	s.measureSlopes()
	for _, l := range s.lists {
		spread += deviation(s.gainsOf(l))
	}
	return spread
}

// adam is the optimiser of Kingma and Ba (2015). With m and v the moving averages
// of the gradient and of its square, update t adds
//
//	rate × √(1 − β₂ᵗ) / (1 − β₁ᵗ) × m / √v.
type adam struct {
	means, squares []float64
	updates        float64
}

func (o *adam) climb(point, gradient []float64) {
	const beta1, beta2 = 0.8, 0.98
	o.updates++
	rate := learningRate * math.Sqrt(1-math.Pow(beta2, o.updates)) / (1 - math.Pow(beta1, o.updates))
	for a, slope := range gradient {
		o.means[a] += (1 - beta1) * (slope - o.means[a])
		o.squares[a] += (1 - beta2) * (slope*slope - o.squares[a])
		if o.squares[a] > 0 {
			point[a] += rate * o.means[a] / math.Sqrt(o.squares[a])
		}
	}
}
