package tune

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// These were chosen by cross-validation on real development sets, where the gain
// changed little over a factor of two either way.
const (
	temperature    = 0.5 // a total that is lower by this many steps makes a hypothesis e times less likely
	updatesPerPull = 250
	listsPerUpdate = 25
	learningRate   = 0.08 // in steps
)

// A smoothing climbs the score of the expected statistics, when each list yields
// a hypothesis by the softmax of its totals. Unlike the score of the best
// hypotheses, that has a gradient and no narrow peaks. The brevity penalty gives
// it a ridge, on which line searches stall, so it is climbed by Adam.
type smoothing struct {
	*search
	expected [][]float64 // each list's statistics at its latest visit; sum is their sum
	slopes   []float64   // of the quality, by statistic
	queue    []int       // the lists still to visit in this round

	chances, gains []float32
}

func (s *search) newSmoothing() *smoothing {
	x := &smoothing{search: s, slopes: make([]float64, len(s.sum))}
	weights := x.sharpened(make([]float64, len(x.axes)))
	for i := range x.lists {
		x.expected = append(x.expected, make([]float64, len(s.sum)))
		x.visit(i, weights)
	}
	return x
}

// path returns the best point under each pull, which is the cost of a squared
// distance of 1 from the origin. Each climb goes on from the last, so the pulls should weaken.
func (x *smoothing) path(pulls []float64) (points [][]float64) {
	point := make([]float64, len(x.axes))
	climber := adam{means: make([]float64, len(point)), squares: make([]float64, len(point))}
	for _, pull := range pulls {
		// The point never settles, but its mean does.
		mean, counted := make([]float64, len(point)), updatesPerPull*2/3
		for left := updatesPerPull; left > 0; left-- {
			gradient := x.sampleGradient(point)
			floats.AddScaled(gradient, -2*pull, point)
			climber.climb(point, gradient)
			if left <= counted {
				floats.AddScaled(mean, 1/float64(counted), point)
			}
		}
		points = append(points, mean)
	}
	return points
}

// sampleGradient estimates the gradient from the next few lists.
func (x *smoothing) sampleGradient(point []float64) []float64 {
	x.measureSlopes()
	weights, byColumn := x.sharpened(point), make([]float64, len(x.origin))
	visits := min(listsPerUpdate, len(x.lists))
	for range visits {
		if len(x.queue) == 0 {
			x.queue = x.random.Perm(len(x.lists))
		}
		i := x.queue[0]
		x.queue = x.queue[1:]
		x.visit(i, weights)
		x.addGradient(byColumn, x.lists[i])
	}
	gradient := make([]float64, len(x.axes))
	for a, axis := range x.axes {
		gradient[a] = byColumn[axis.column] * axis.unit / (temperature * x.step) * float64(len(x.lists)) / float64(visits)
	}
	return gradient
}

// sharpened returns the weights whose totals are the logarithms of the chances.
func (x *smoothing) sharpened(point []float64) []float64 {
	weights := x.weights(point)
	floats.Scale(1/(temperature*x.step), weights)
	return weights
}

// visit sets the chances of a list's hypotheses, and brings its expected statistics up to date.
func (x *smoothing) visit(i int, weights []float64) {
	l, expected := x.lists[i], x.expected[i]
	x.chances = zeros(x.chances, l.size)
	l.fillTotals(x.chances, weights)
	softmax(x.chances)
	floats.Sub(x.sum, expected)
	for k := range expected {
		expected[k] = dot(x.chances, l.statistic(k))
	}
	floats.Add(x.sum, expected)
}

// addGradient adds the covariance of gain and feature in the list just visited.
func (x *smoothing) addGradient(byColumn []float64, l *list) {
	gains := x.gainsOf(l)
	mean := float32(dot(x.chances, gains))
	for h, chance := range x.chances {
		gains[h] = chance * (gains[h] - mean)
	}
	for k, c := range l.columns {
		byColumn[c] += dot(gains, l.values[k*l.size:][:l.size])
	}
}

// measureSlopes differentiates the metric numerically, so any metric will do. The
// wide nudge rounds off the brevity penalty's corner, which other text has elsewhere.
func (x *smoothing) measureSlopes() {
	const nudge = 0.02
	for k, count := range x.sum {
		if x.slopes[k] = 0; count < 1e-9 {
			continue
		}
		x.sum[k] = count * (1 + nudge)
		above := x.quality(x.sum)
		x.sum[k] = count * (1 - nudge)
		x.slopes[k] = (above - x.quality(x.sum)) / (2 * nudge * count)
		x.sum[k] = count
	}
}

// gainsOf returns what each hypothesis adds to the quality, to first order.
func (x *smoothing) gainsOf(l *list) []float32 {
	x.gains = zeros(x.gains, l.size)
	for k, slope := range x.slopes {
		addScaled(x.gains, slope, l.statistic(k))
	}
	return x.gains
}

// stake is how much the choice of hypotheses matters, in the metric's points.
func (x *smoothing) stake() (stake float64) {
	x.measureSlopes()
	for _, l := range x.lists {
		stake += deviation(x.gainsOf(l))
	}
	return stake
}

func zeros(buffer []float32, n int) []float32 {
	return append(buffer[:0], make([]float32, n)...)
}

// adam moves along each axis by the gradient's recent mean, over its recent size.
type adam struct {
	means, squares []float64
	updates        float64
}

func (o *adam) climb(point, gradient []float64) {
	const meanMemory, squareMemory = 0.8, 0.98
	o.updates++
	rate := learningRate * math.Sqrt(1-math.Pow(squareMemory, o.updates)) / (1 - math.Pow(meanMemory, o.updates))
	for a, slope := range gradient {
		o.means[a] += (1 - meanMemory) * (slope - o.means[a])
		o.squares[a] += (1 - squareMemory) * (slope*slope - o.squares[a])
		if o.squares[a] > 0 {
			point[a] += rate * o.means[a] / math.Sqrt(o.squares[a])
		}
	}
}

// softmax turns totals into chances.
func softmax(totals []float32) {
	sum := kernel.ExpSum(totals, totals, totals[firstMax(totals)])
	kernel.Scale(totals, totals, 1/sum)
}
