package svr

import (
	"math"
	"slices"
)

// A solver minimises ½βᵀKβ - yᵀβ + ε|β|₁ subject to Σβ = 0 and |βᵢ| ≤ cost, by
// sequential minimal optimisation with the second-order choice of pairs of Fan,
// Chen and Lin (2005). One signed weight βᵢ stands for LIBSVM's two multipliers.
//
// Held-out points keep a weight of 0 but have residuals like the others, so
// cross-validation needs no kernel matrix of its own and no prediction step.
type solver struct {
	cache         *cache
	labels        []float64
	training      []int
	cost, epsilon float64

	weights   []float64
	residuals []float64 // y - Kβ
	active    []variable
	scratch   []float64
}

// A variable is a point whose weight the inner loop may move.
type variable struct {
	residual float64
	// The objective falls at the rate residual+up as the weight rises, and at
	// -(residual+down) as it drops. At a bound, the offset is infinite.
	up, down float64
	weight   float64
	diagonal float64
	index    int
}

const (
	shrinkInterval = 50    // steps between two looks for variables to set aside
	leastCurvature = 1e-12 // stands in for that of two equal points
	stepsPerPoint  = 2000  // after which the solver gives up
)

func newSolver(c *cache, labels []float64, training []int, epsilon float64) *solver {
	return &solver{
		cache: c, labels: labels, training: training, epsilon: epsilon,
		weights: make([]float64, len(labels)), residuals: slices.Clone(labels), scratch: make([]float64, len(labels)),
	}
}

// setCost stretches the last solution to the new bounds. Most weights lie at a
// bound and stay there, so that is a far better start than zero.
func (s *solver) setCost(cost float64) {
	if s.cost > 0 {
		for i, label := range s.labels {
			s.weights[i] = s.weights[i] / s.cost * cost
			s.residuals[i] = label - (label-s.residuals[i])/s.cost*cost
		}
	}
	s.cost = cost
}

// solve runs until no pair of weights can lower the objective at a rate above
// tolerance, and returns the intercept.
func (s *solver) solve(tolerance float64) (intercept float64, converged bool) {
	for steps := 0; ; {
		s.activateAll()
		_, highest, lowest := extremes(s.active)
		converged = highest-lowest < tolerance
		if converged || steps > stepsPerPoint*len(s.training) {
			return s.intercept(highest, lowest), converged
		}
		// Variables set aside early may have been so wrongly: look again well before the end.
		steps += s.descend(max(tolerance, (highest-lowest)/10))
		s.commit(s.active)
	}
}

func (s *solver) activateAll() {
	s.active = s.active[:0]
	for _, i := range s.training {
		v := variable{residual: s.residuals[i], diagonal: s.cache.diagonal[i], index: i}
		s.setWeight(&v, s.weights[i])
		s.active = append(s.active, v)
	}
}

func (s *solver) setWeight(v *variable, weight float64) {
	v.weight, v.up, v.down = weight, -s.epsilon, s.epsilon
	switch {
	case weight >= s.cost:
		v.up, v.down = math.Inf(-1), -s.epsilon
	case weight > 0:
		v.down = -s.epsilon
	case weight <= -s.cost:
		v.up, v.down = s.epsilon, math.Inf(1)
	case weight < 0:
		v.up = s.epsilon
	}
}

// extremes returns the variable that gains most by rising, its rate, and the
// lowest rate of any that can drop. At the optimum, highest ≤ intercept ≤ lowest.
func extremes(active []variable) (rising int, highest, lowest float64) {
	highest, lowest = math.Inf(-1), math.Inf(1)
	for k := range active {
		v := &active[k]
		rate := v.residual + v.up
		if rate > highest {
			rising, highest = k, rate
		}
		rate = v.residual + v.down
		if rate < lowest {
			lowest = rate
		}
	}
	return rising, highest, lowest
}

// descend optimises the active variables, fewer and fewer of them, and returns its number of steps.
func (s *solver) descend(tolerance float64) (steps int) {
	for ; steps < 100*len(s.training); steps += shrinkInterval {
		_, highest, lowest := extremes(s.active)
		if highest-lowest < tolerance {
			break
		}
		s.shrink(highest, lowest)
		rising, _, _ := extremes(s.active)
		for range shrinkInterval {
			rising = s.step(rising)
			if rising < 0 {
				break
			}
		}
	}
	return steps
}

// shrink sets aside the variables that are in no pair that could gain.
func (s *solver) shrink(highest, lowest float64) {
	kept := 0
	for k, v := range s.active {
		if v.residual+v.up >= lowest || v.residual+v.down <= highest {
			s.active[k], s.active[kept] = s.active[kept], v
			kept++
		}
	}
	s.commit(s.active[kept:])
	s.active = s.active[:kept]
}

// step moves weight to the rising variable from its best partner. It returns
// the next to rise, or -1 if there is no partner.
func (s *solver) step(rising int) int {
	a := &s.active[rising]
	rowA := s.cache.row(a.index, s.scratch)
	b, amount := s.partner(a, rowA)
	if b == nil {
		return -1
	}
	// A weight stops at 0, where the objective has a corner, and at its bounds.
	ceiling, floor := s.cost, -s.cost
	if a.weight < 0 {
		ceiling = 0
	}
	if b.weight > 0 {
		floor = 0
	}
	amount = min(amount, ceiling-a.weight, b.weight-floor)
	s.setWeight(a, move(a.weight, amount, ceiling))
	s.setWeight(b, move(b.weight, -amount, floor))
	return update(s.active, amount, rowA, s.cache.row(b.index, s.scratch))
}

// move returns weight+change, and lands on the limit exactly where rounding would miss it.
func move(weight, change, limit float64) float64 {
	if change == limit-weight {
		return limit
	}
	return weight + change
}

// partner returns the variable with which a gains most, and the best amount to move.
func (s *solver) partner(a *variable, row []float32) (best *variable, amount float64) {
	rate := a.residual + a.up
	diagonal := a.diagonal + leastCurvature
	active := s.active
	bestGain := 0.0
	for k := range active {
		v := &active[k]
		slope := rate - v.residual - v.down
		curvature := math.Abs(diagonal + v.diagonal - 2*float64(row[v.index]))
		// The gain is slope²/curvature if slope > 0. One test for both is rarely true, so the processor predicts it.
		if slope*math.Abs(slope) > bestGain*curvature {
			curvature = max(curvature, leastCurvature)
			best, amount = v, slope/curvature
			bestGain = slope * slope / curvature
		}
	}
	return best, amount
}

// update corrects the residuals after a step, and returns the next variable to rise.
func update(active []variable, amount float64, risen, dropped []float32) (rising int) {
	highest := math.Inf(-1)
	dropped = dropped[:len(risen)] // one bounds check then serves both
	for k := range active {
		v := &active[k]
		v.residual -= amount * (float64(risen[v.index]) - float64(dropped[v.index]))
		rate := v.residual + v.up
		if rate > highest {
			rising, highest = k, rate
		}
	}
	return rising
}

// commit brings the weights, and the residuals of all points, up to date with the variables.
func (s *solver) commit(variables []variable) {
	for _, v := range variables {
		change := v.weight - s.weights[v.index]
		if change == 0 {
			continue
		}
		s.weights[v.index] = v.weight
		row := s.cache.row(v.index, s.scratch)
		residuals := s.residuals[:len(row)]
		for i, similarity := range row {
			residuals[i] -= change * float64(similarity)
		}
	}
}

// intercept averages over the points on the edge of the tube, if there are any.
func (s *solver) intercept(highest, lowest float64) float64 {
	sum, count := 0.0, 0
	for _, v := range s.active {
		if v.weight != 0 && math.Abs(v.weight) < s.cost {
			sum = sum + v.residual + v.up
			count++
		}
	}
	if count == 0 {
		return (highest + lowest) / 2
	}
	return sum / float64(count)
}

// dualityGap bounds the share of the primal objective that a better solution could save.
func (s *solver) dualityGap(intercept float64) float64 {
	var primal, gap float64
	for _, i := range s.training {
		weight := s.weights[i]
		miss := s.residuals[i] - intercept
		loss := s.cost * max(0, math.Abs(miss)-s.epsilon)
		primal += weight*(s.labels[i]-s.residuals[i])/2 + loss
		gap += loss - weight*miss + s.epsilon*math.Abs(weight)
	}
	return math.Abs(gap / primal)
}
