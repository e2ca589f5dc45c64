package tune

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	simplexTolerance = 0.02 // the share of its first size at which a simplex stops
	stepsPerAxis     = 30
)

// Each move tries the point c + α(c − worst), where c is the centroid of the other vertices. These are the α.
const (
	reflection         = 1
	expansion          = 2
	outsideContraction = 0.5
	insideContraction  = -0.5
)

// A simplex is the search of Nelder and Mead (1965). Totals are linear in the weights,
// so those of a new vertex follow from the old vertices' in two multiplications
// a hypothesis, however many features there are.
type simplex struct {
	*search
	vertices []*vertex // best first
	sum      *vertex   // of the vertices; it has no value
	spare    [2]*vertex
}

type vertex struct {
	point  []float64
	totals []float32
	value  float64
}

func (s *search) newVertex() *vertex {
	return &vertex{point: make([]float64, len(s.axes)), totals: s.newTotals()}
}

// runSimplex returns the best point that a simplex finds from start, and its value.
func (s *search) runSimplex(start []float64) ([]float64, float64) {
	edge := max(2, floats.Norm(start, 2)/2)
	sx := &simplex{search: s, sum: s.newVertex(), spare: [2]*vertex{s.newVertex(), s.newVertex()}}
	for a := range len(s.axes) + 1 {
		v := s.newVertex()
		copy(v.point, start)
		if a > 0 {
			v.point[a-1] += math.Copysign(edge, s.random.NormFloat64())
		}
		s.fillTotals(v.totals, v.point)
		v.value = s.value(v.totals)
		sx.vertices = append(sx.vertices, v)
		sx.sum.add(1, v)
	}
	sx.sort()
	for step := 0; step < stepsPerAxis*len(s.axes) && sx.width() > simplexTolerance*edge; step++ {
		sx.step()
		sx.sort()
	}
	return sx.vertices[0].point, sx.vertices[0].value
}

func (v *vertex) add(factor float64, other *vertex) {
	floats.AddScaled(v.point, factor, other.point)
	addScaled(v.totals, factor, other.totals)
}

func (sx *simplex) sort() {
	slices.SortStableFunc(sx.vertices, func(a, b *vertex) int { return cmp.Compare(b.value, a.value) })
}

func (sx *simplex) width() (width float64) {
	for _, v := range sx.vertices[1:] {
		width = max(width, floats.Distance(v.point, sx.vertices[0].point, 2))
	}
	return width
}

// step moves the worst vertex, or else shrinks the simplex toward the best.
func (sx *simplex) step() {
	n := len(sx.axes)
	best, secondWorst, worst := sx.vertices[0].value, sx.vertices[n-1].value, sx.vertices[n].value
	reflected := sx.try(0, reflection)
	if reflected > best {
		expanded := sx.try(1, expansion)
		if expanded > reflected {
			sx.accept(1)
			return
		}
	}
	if reflected > secondWorst {
		sx.accept(0)
		return
	}
	var contracts bool
	if reflected > worst {
		contracts = sx.try(1, outsideContraction) >= reflected
	} else {
		contracts = sx.try(1, insideContraction) > worst
	}
	if contracts {
		sx.accept(1)
	} else {
		sx.shrink()
	}
}

// try puts a spare vertex where the move with that α leads, and returns its value.
func (sx *simplex) try(spare int, alpha float64) float64 {
	share := (1 + alpha) / float64(len(sx.axes))
	sx.blend(sx.spare[spare], share, sx.sum, -share-alpha, sx.vertices[len(sx.axes)])
	return sx.spare[spare].value
}

// accept puts a spare vertex in the place of the worst.
func (sx *simplex) accept(spare int) {
	worst := &sx.vertices[len(sx.axes)]
	sx.sum.add(-1, *worst)
	*worst, sx.spare[spare] = sx.spare[spare], *worst
	sx.sum.add(1, *worst)
}

func (sx *simplex) shrink() {
	for i, v := range sx.vertices[1:] {
		sx.sum.add(-1, v)
		sx.blend(sx.spare[0], 0.5, v, 0.5, sx.vertices[0])
		sx.vertices[i+1], sx.spare[0] = sx.spare[0], v
		sx.sum.add(1, sx.vertices[i+1])
	}
}

// blend sets v to a weighted sum of two other vertices.
func (sx *simplex) blend(v *vertex, shareA float64, a *vertex, shareB float64, b *vertex) {
	clear(v.point)
	clear(v.totals)
	v.add(shareA, a)
	v.add(shareB, b)
	v.value = sx.value(v.totals)
}
